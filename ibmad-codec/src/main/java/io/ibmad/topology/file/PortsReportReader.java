package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.expect;
import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.file.TextFile;
import io.ibmad.text.Text;
import io.ibmad.topology.Gap;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.Tokens.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the report of {@code ibnetdiscover -p}, which has a line for each port. It holds no node GUIDs, so each port of
 * an adapter becomes a node under its port GUID.
 */
final class PortsReportReader {
    private static final String NAME_SEPARATOR = "' - '";

    /** The search for the right separator takes quadratic time, so it stops well past the length of two descriptions. */
    private static final int LONGEST_SEARCHED = 1024;

    private static final String END =
            "(?<@kind>SW|CA|RT) (?<@lid>\\d{1,5})\\s++(?<@port>\\d{1,3})\\s++0x(?<@guid>\\p{XDigit}{16})";
    private static final Pattern START = grammar("(?:SW|CA|RT)\\s++\\d++(?:\\s++\\d|$)");
    private static final Pattern GUID_AND_RATE = grammar("0x\\p{XDigit}{16} " + Tokens.WIDTH + " " + Tokens.SPEED);
    private static final Pattern LINE = grammar(END.replace("@", "") + " " + Tokens.WIDTH + " " + Tokens.SPEED
            + " (?:'(?<name>.*)'|- " + END.replace("@", "peer") + " \\( '(?<names>.*)' \\))");

    private record End(Kind kind, Lid lid, PortId id) {
        static End of(Matcher fields, String prefix) {
            return new End(
                    Kind.parse(fields.group(prefix + "kind")),
                    Tokens.lid(fields.group(prefix + "lid")),
                    new PortId(
                            Tokens.guid(fields.group(prefix + "guid")),
                            Integer.parseInt(fields.group(prefix + "port"))));
        }
    }

    private record Line(int number, End end, @Nullable End peer, Matcher fields) {}

    private final TextFile file;
    private final TopologyBuilder topology = Topology.builder();
    private final Map<PortId, Line> lines = new LinkedHashMap<>();
    private final Map<Guid, Line> highestPorts = new HashMap<>();

    PortsReportReader(TextFile file) {
        this.file = file;
    }

    static boolean isReportLine(String line) {
        return START.matcher(line).lookingAt();
    }

    /** Whether a line that does not start like one of a report goes on like one, and so is damaged and no banner. */
    static boolean isDamagedLine(String line) {
        return !line.startsWith("#") && GUID_AND_RATE.matcher(line).find();
    }

    void readComment(String line) {
        GapComments.read(line).ifPresent(gap -> {
            if (gap.guid() != null) {
                topology.gap(new Gap.Unrecorded(new PortId(gap.guid(), gap.port()), gap.what()));
            }
        });
    }

    void read(String text, int number) {
        Matcher fields = expect(LINE, text, "a port's type, LID, number, GUID, width and speed, its peer and names");
        End end = End.of(fields, "");
        Line line = new Line(number, end, fields.group("names") == null ? null : End.of(fields, "peer"), fields);
        Line first = lines.putIfAbsent(end.id, line);
        if (first != null) {
            throw new IllegalArgumentException(end.id + " is already on line " + first.number);
        }
        if (lines.size() > TopologyBuilder.MAX_PORTS) {
            throw new IllegalArgumentException("a topology holds at most " + TopologyBuilder.MAX_PORTS + " ports");
        }
        highestPorts.merge(end.id.node(), line, (a, b) -> a.end.id.number() > b.end.id.number() ? a : b);
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    Topology finish() {
        Map<Guid, NodeBuilder> nodes = new HashMap<>();
        for (Line line : lines.values()) {
            try {
                PortBuilder port = port(nodes, line.end);
                if (line.peer == null) {
                    topology.node(line.end.id.node()).description(Descriptions.unescape(line.fields.group("name")));
                } else {
                    Line back = mirror(line, line.peer);
                    topology.node(line.end.id.node()).description(Descriptions.unescape(ownName(line, back)));
                    Tokens.Rate.of(line.fields).applyTo(port.connect(port(nodes, back.end)));
                }
            } catch (IllegalArgumentException e) {
                throw file.problem(line.number, String.valueOf(e.getMessage()), "");
            }
        }
        return topology.build();
    }

    private PortBuilder port(Map<Guid, NodeBuilder> nodes, End end) {
        Guid guid = end.id.node();
        Line highest = highestPorts.get(guid);
        if (highest == null
                || highest.end.kind != end.kind
                || (end.kind == Kind.SWITCH && !highest.end.lid.equals(end.lid))) {
            throw new IllegalArgumentException("another line gives " + guid + " another type or LID");
        }
        return nodes.computeIfAbsent(guid, _ -> topology.add(end.kind.type, guid, highest.end.id.number()))
                .port(end.id.number())
                .guid(guid)
                .lid(end.lid, 0);
    }

    private Line mirror(Line line, End peer) {
        Line back = lines.get(peer.id);
        if (back == null) {
            throw file.problem(
                    line.number, "the cable leads to " + peer.id + ", which has no line", "The file may be cut short");
        }
        if (!line.end.equals(back.peer) || !back.end.equals(peer)) {
            throw new IllegalArgumentException(
                    "the cable leads to " + peer.id + ", but line " + back.number + " says otherwise");
        }
        return back;
    }

    /**
     * Cuts a port's own name from a line that has both ends' names. A name may itself contain the separator, so the
     * right cut is the one whose halves appear swapped in the line of the other end.
     */
    private static String ownName(Line line, Line back) {
        String names = line.fields.group("names");
        String swapped = back.fields.group("names");
        int first = names.indexOf(NAME_SEPARATOR);
        if (first < 0) {
            throw new IllegalArgumentException("expected two names, but found '" + Text.excerpt(names) + "'");
        }
        for (int cut = first;
                cut >= 0 && names.length() <= LONGEST_SEARCHED;
                cut = names.indexOf(NAME_SEPARATOR, cut + 1)) {
            int peerName = cut + NAME_SEPARATOR.length();
            if (swapped.regionMatches(0, names, peerName, names.length() - peerName)
                    && swapped.regionMatches(swapped.length() - cut, names, 0, cut)) {
                return names.substring(0, cut);
            }
        }
        return names.substring(0, first);
    }
}
