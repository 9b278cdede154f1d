package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.expect;
import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.text.Text;
import io.ibmad.topology.Gap;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.Tokens.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual format of {@code ibnetdiscover}: for each node some settings, a header, and a line for each cable.
 * Other lines, such as banners, warnings and chassis headings, may stand between nodes but not inside one.
 */
final class NodeRecordReader {
    private static final Pattern HEADER_START = grammar("(?:Switch|H?ca|Rt) (?:\\d++ )?\"|(?:Switch|H?ca|Rt) \\d++$");
    private static final Pattern HEADER =
            grammar("(?<kind>Switch|H?ca|Rt) (?<ports>\\d{1,3}) \"(?<id>[^\"]++)\" (?:# (?<comment>.*))?");

    /** ibdiagnet puts the label on the front panel before the port GUID. */
    private static final String AFTER_NUMBER = " (?:\\[ext \\d+] )?(?:\\((?<%s>[^()]++)\\) ){0,2}";

    private static final Pattern PORT_START = grammar("\\[ \\d*+ (?:]|$)");
    private static final Pattern PORT = grammar("\\[ (?<port>\\d{1,3}) ]" + AFTER_NUMBER.replace("%s", "guid")
            + "\"(?<peer>[^\"]++)\" (?:\\[ (?<peerPort>\\d{1,3}) ]" + AFTER_NUMBER.replace("%s", "peerGuid")
            + ")?(?<options>(?:[a-z] = \\w++ ){0,8})(?:# (?<comment>.*))?");

    private static final Pattern HEX_GUID = grammar("\\p{XDigit}{1,16}");
    private static final Pattern ORIGIN =
            grammar("# Initiated from node (?<node>\\p{XDigit}{16}) port (?<port>\\p{XDigit}{16})");
    private static final Pattern NODE_ID = grammar("\"[SHR]-\\p{XDigit}{16}");
    private static final Pattern IBSIM_ASSEMBLY = grammar("module =|@ \\[");
    private static final String CUT_SHORT = "The file may be cut short";

    private record Header(String key, Kind kind, NodeBuilder node, Place place) {}

    private record End(String node, int port) {
        @Override
        public String toString() {
            return "\"" + Text.excerpt(node) + "\"[" + port + "]";
        }
    }

    private record PortLine(
            Place place,
            PortBuilder port,
            @Nullable Guid guid,
            boolean hasLid,
            boolean hasRate,
            End peer,
            @Nullable String peerGuid,
            Lid peerLid) {}

    private record Origin(Guid node, Guid port, Place place) {}

    private final TopologyBuilder topology = Topology.builder();
    private final NodeSettings settings = new NodeSettings();
    private final Map<String, Header> headers = new HashMap<>();
    private final SequencedMap<End, PortLine> portLines = new LinkedHashMap<>();
    private @Nullable Header current;
    private @Nullable Origin origin;

    /** The first setting whose node has not come yet. */
    private @Nullable Place openSetting;

    /** The last line since the node's header that was not understood. It is an error only if the node goes on. */
    private @Nullable Place stray;

    void read(String line, Place place) {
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
        } else if (PORT_START.matcher(line).lookingAt()) {
            readPort(line, place);
        } else if (NodeSettings.isSetting(line)) {
            if (settings.read(line) && openSetting == null) {
                openSetting = place;
                current = null;
            }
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

    private void readHeader(String line, Place place) {
        Matcher header = expect(HEADER, line, "a node type, a port count and a \"node id\"");
        String key = NodeSettings.key(header.group("id"));
        Header first = headers.get(key);
        if (first != null) {
            throw new IllegalArgumentException(
                    "node \"" + Text.excerpt(header.group("id")) + "\" is already on " + first.place.seenFrom(place));
        }
        Kind kind = Kind.parse(header.group("kind"));
        NodeBuilder node =
                settings.addNode(topology, kind, header.group("id"), Integer.parseInt(header.group("ports")));
        Comments.readHeader(Objects.requireNonNullElse(header.group("comment"), ""), kind == Kind.SWITCH, node);
        current = new Header(key, kind, node, place);
        headers.put(key, current);
        openSetting = null;
        stray = null;
    }

    private void readPort(String line, Place place) {
        if (current == null) {
            throw new IllegalArgumentException("a port line must follow the Switch, Ca or Rt line of its node");
        }
        if (stray != null) {
            throw stray.problem("the line is inside a node, but is no port line", "");
        }
        Matcher fields = expect(PORT, line, "[port] \"peer\"[port]");
        End end = new End(current.key, Integer.parseInt(fields.group("port")));
        End peer = new End(
                NodeSettings.key(fields.group("peer")),
                Integer.parseInt(Objects.requireNonNullElse(fields.group("peerPort"), "1")));
        PortBuilder port = current.node.port(end.port);
        Guid guid = portGuid(current, fields.group("guid"));
        if (guid != null) {
            port.guid(guid);
        }
        settings.applyOptions(fields.group("options"), port);
        String comment = Objects.requireNonNullElse(fields.group("comment"), "");
        Lid peerLid = Comments.readPort(comment, port);
        boolean hasLid = current.kind == Kind.SWITCH || Comments.hasOwnLid(comment);
        PortLine read = new PortLine(
                place, port, guid, hasLid, Comments.hasRate(comment), peer, fields.group("peerGuid"), peerLid);
        PortLine first = portLines.putIfAbsent(end, read);
        if (first != null) {
            throw new IllegalArgumentException(
                    "port " + end.port + " of this node is already on " + first.place.seenFrom(place));
        }
    }

    /** What stands in parentheses after a switch's port number is a label, even if it looks like a number. */
    private static @Nullable Guid portGuid(Header owner, @Nullable String text) {
        return text == null || owner.kind == Kind.SWITCH
                ? null
                : Tokens.guid(expect(HEX_GUID, text, "a port GUID in hex").group());
    }

    Topology finish() {
        if (openSetting != null) {
            throw openSetting.problem("no node follows this line", CUT_SHORT);
        }
        portLines.forEach((end, line) -> {
            try {
                connect(end, line);
            } catch (IllegalArgumentException e) {
                throw line.place.problem(String.valueOf(e.getMessage()), "");
            }
        });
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
        List<PortLine> terse = portLines.values().stream()
                .filter(line -> !line.hasRate && Objects.requireNonNull(portLines.get(line.peer)).hasRate)
                .toList();
        if (terse.size() == 1 && terse.getFirst().equals(portLines.lastEntry().getValue())) {
            throw terse.getFirst().place.problem("the line ends before the link's width and speed", CUT_SHORT);
        }
    }

    private void connect(End end, PortLine line) {
        Header peerNode = headers.get(line.peer.node);
        PortLine back = portLines.get(line.peer);
        if (peerNode == null) {
            throw line.place.problem("the cable leads to " + line.peer + ", but there is no such node", CUT_SHORT);
        }
        if (back == null) {
            throw new IllegalArgumentException("the cable leads to " + line.peer + ", but that node, on "
                    + peerNode.place.seenFrom(line.place) + ", has no line for that port");
        }
        if (!back.peer.equals(end)) {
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
        if (!back.hasLid) {
            back.port.lid(line.peerLid, 0);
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
        if (headers.size() == 1 || portLines.isEmpty()) {
            throw from.place.problem("the file lacks the node that it was made from", CUT_SHORT);
        }
    }

    private int portWithGuid(Header node, Guid guid) {
        return portLines.entrySet().stream()
                .filter(entry -> entry.getKey().node.equals(node.key) && guid.equals(entry.getValue().guid))
                .mapToInt(entry -> entry.getKey().port)
                .findFirst()
                .orElse(1);
    }
}
