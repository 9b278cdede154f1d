package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.expect;
import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.address.Guid;
import io.ibmad.text.Text;
import io.ibmad.topology.Gap;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.Tokens.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual format of {@code ibnetdiscover}: for each node some settings, a header, and a line for each cable.
 * Other lines, such as banners, warnings and chassis headings, may stand between nodes but not inside one.
 */
final class NodeRecordReader {
    private static final Pattern HEADER_START = grammar("(?:Switch|H?ca|Rt) (?:\\d++ )?\"|(?:Switch|H?ca|Rt) \\d++$");
    private static final Pattern HEADER =
            grammar("(?<kind>Switch|H?ca|Rt) (?<ports>\\d{1,3}) \"(?<id>[^\"]++)\" (?:# (?<comment>.*))?");

    private static final Pattern ORIGIN =
            grammar("# Initiated from node (?<node>\\p{XDigit}{16}) port (?<port>\\p{XDigit}{16})");
    private static final Pattern NODE_ID = grammar("\"[SHR]-\\p{XDigit}{16}");
    private static final Pattern IBSIM_ASSEMBLY = grammar("module =|@ \\[");
    private static final String CUT_SHORT = "The file may be cut short";

    /** A node's first line, and by port number the lines that follow it. */
    @SuppressWarnings("ArrayRecordComponent") // a header is never compared
    private record Header(
            String key,
            Kind kind,
            NodeBuilder node,
            FileLine place,
            @Nullable CableEnd[] cables) {}

    private record End(String node, int port) {
        @Override
        public String toString() {
            return "\"" + Text.excerpt(node) + "\"[" + port + "]";
        }
    }

    private record CableEnd(
            FileLine place,
            End own,
            PortBuilder port,
            @Nullable Guid guid,
            End peer,
            @Nullable String peerGuid,
            Comments.OnPort comment) {}

    private record Origin(Guid node, Guid port, FileLine place) {}

    private final TopologyBuilder topology = Topology.builder();
    private final NodeSettings settings = new NodeSettings();
    private final Comments comments = new Comments();
    private final Map<String, Header> headers = new HashMap<>();
    private final List<CableEnd> cableEnds = new ArrayList<>();
    private @Nullable Header current;
    private @Nullable Origin origin;

    /** The first setting whose node has not come yet. */
    private @Nullable FileLine openSetting;

    /** The last line since the node's header that was not understood. It is an error only if the node goes on. */
    private @Nullable FileLine stray;

    /** Reads a line that {@link PortLine#starts} as a port line. */
    void readPort(String text, FileLine place) {
        if (current == null) {
            throw new IllegalArgumentException("a port line must follow the Switch, Ca or Rt line of its node");
        }
        if (stray != null) {
            throw stray.problem("the line is inside a node, but is no port line", "");
        }
        PortLine line = PortLine.parse(text);
        PortBuilder port = current.node.port(line.port());
        Guid guid = portGuid(current, line.guid());
        if (guid != null) {
            port.guid(guid);
        }
        settings.applyOptions(line.options(), port);
        Comments.OnPort comment = comments.readPort(line.comment(), port);
        CableEnd first = current.cables[line.port()];
        if (first != null) {
            throw new IllegalArgumentException(
                    "port " + line.port() + " of this node is already on " + first.place.seenFrom(place));
        }
        CableEnd end = new CableEnd(
                place,
                new End(current.key, line.port()),
                port,
                guid,
                new End(NodeSettings.key(line.peer()), line.peerPort()),
                line.peerGuid(),
                comment);
        current.cables[line.port()] = end;
        cableEnds.add(end);
    }

    /** Reads a line that {@linkplain NodeSettings#isSetting is a setting}. */
    void readSetting(String line, FileLine place) {
        if (settings.read(line) && openSetting == null) {
            openSetting = place;
            current = null;
        }
    }

    /** Reads a line of any kind. */
    void read(String line, FileLine place) {
        if (line.startsWith("#")) {
            Matcher initiated = ORIGIN.matcher(line);
            if (initiated.matches()) {
                origin = new Origin(Tokens.guid(initiated.group("node")), Tokens.guid(initiated.group("port")), place);
            } else if (current != null) {
                NodeBuilder node = current.node;
                GapComments.read(line)
                        .ifPresent(gap -> topology.gap(
                                new Gap.Unrecorded(node.port(gap.port()).id(), gap.what())));
            }

        } else if (PortLine.starts(line)) {
            readPort(line, place);
        } else if (NodeSettings.isSetting(line)) {
            readSetting(line, place);
        } else if (HEADER_START.matcher(line).lookingAt()) {
            readHeader(line, place);
        } else if (IBSIM_ASSEMBLY.matcher(line).lookingAt()) {
            throw place.problem(
                    "ibsim's module and alias lines are not supported",
                    "Load the file into ibsim and save what ibnetdiscover prints there");
        } else if (openSetting != null || NODE_ID.matcher(line).find()) {
            throw new IllegalArgumentException("cannot understand '" + Text.excerpt(line) + "'");
        } else {
            stray = place;
        }
    }

    boolean isEmpty() {
        return headers.isEmpty() && openSetting == null;
    }

    private void readHeader(String line, FileLine place) {
        Matcher header = expect(HEADER, line, "a node type, a port count and a \"node id\"");
        String key = NodeSettings.key(header.group("id"));
        Header first = headers.get(key);
        if (first != null) {
            throw new IllegalArgumentException(
                    "node \"" + Text.excerpt(header.group("id")) + "\" is already on " + first.place.seenFrom(place));
        }
        Kind kind = Kind.parse(header.group("kind"));
        int portCount = Integer.parseInt(header.group("ports"));
        NodeBuilder node = settings.addNode(topology, kind, header.group("id"), portCount);
        Comments.readHeader(Objects.requireNonNullElse(header.group("comment"), ""), kind == Kind.SWITCH, node);
        current = new Header(key, kind, node, place, new CableEnd[portCount + 1]);
        headers.put(key, current);
        openSetting = null;
        stray = null;
    }

    /** What stands in parentheses after a switch's port number is a label, even if it looks like a number. */
    private static @Nullable Guid portGuid(Header owner, @Nullable String text) {
        if (text == null || owner.kind == Kind.SWITCH) {
            return null;
        }
        if (!Tokens.isHexGuid(text, 0)) {
            throw Tokens.unexpected(text, "a port GUID in hex");
        }
        return Tokens.guid(text);
    }

    Topology finish() {
        if (openSetting != null) {
            throw openSetting.problem("no node follows this line", CUT_SHORT);
        }
        for (CableEnd line : cableEnds) {
            try {
                connect(line);
            } catch (IllegalArgumentException e) {
                throw line.place.problem(String.valueOf(e.getMessage()), "");
            }
        }
        checkLastLine();
        if (origin != null) {
            setOrigin(origin);
        }
        return topology.build();
    }

    /**
     * A file that is cut inside its last comment ends in a well-formed line. That line gives itself away by being the
     * only one that lacks the width and speed which the other end of its cable has.
     */
    private void checkLastLine() {
        if (!cableEnds.isEmpty()
                && lacksRate(cableEnds.getLast())
                && cableEnds.stream().filter(this::lacksRate).count() == 1) {
            throw cableEnds.getLast().place.problem("the line ends before the link's width and speed", CUT_SHORT);
        }
    }

    private boolean lacksRate(CableEnd line) {
        CableEnd back = Objects.requireNonNull(headers.get(line.peer.node)).cables[line.peer.port];
        return !line.comment.hasRate() && Objects.requireNonNull(back).comment.hasRate();
    }

    private void connect(CableEnd line) {
        Header peerNode = headers.get(line.peer.node);
        if (peerNode == null) {
            throw line.place.problem("the cable leads to " + line.peer + ", but there is no such node", CUT_SHORT);
        }
        CableEnd back = line.peer.port < peerNode.cables.length ? peerNode.cables[line.peer.port] : null;
        if (back == null) {
            throw new IllegalArgumentException("the cable leads to " + line.peer + ", but that node, on "
                    + peerNode.place.seenFrom(line.place) + ", has no line for that port");
        }
        if (back.peer.port != line.own.port || !back.peer.node.equals(line.own.node)) {
            throw new IllegalArgumentException("the cable leads to " + line.peer + ", but "
                    + back.place.seenFrom(line.place) + " says that port is cabled to " + back.peer);
        }
        Guid guid = portGuid(peerNode, line.peerGuid);
        if (guid != null) {
            if (back.guid != null && !back.guid.equals(guid)) {
                throw new IllegalArgumentException("the peer's port GUID is " + guid + " here, but " + back.guid
                        + " on " + back.place.seenFrom(line.place));
            }
            back.port.guid(guid);
        }
        if (peerNode.kind != Kind.SWITCH && !back.comment.hasOwnLid()) {
            back.port.lid(line.comment.peerLid(), 0);
        }
        line.port.connect(back.port);
    }

    private void setOrigin(Origin from) {
        for (Kind kind : Kind.values()) {
            Header header = headers.get(NodeSettings.key(kind.idPrefix + Tokens.hexDigits(from.node)));
            if (header != null) {
                topology.origin(header.node.port(kind == Kind.SWITCH ? 0 : portWithGuid(header, from.port)));
                return;
            }
        }
        // If the file has a cable between two nodes, a node that was cut off shows as the missing end of a cable.
        // Smaller files need this check.
        if (headers.size() == 1 || cableEnds.isEmpty()) {
            throw from.place.problem("the file lacks the node that it was made from", CUT_SHORT);
        }
    }

    private static int portWithGuid(Header node, Guid guid) {
        return Stream.of(node.cables)
                .filter(line -> line != null && guid.equals(line.guid))
                .mapToInt(line -> Objects.requireNonNull(line).own.port)
                .findFirst()
                .orElse(1);
    }
}
