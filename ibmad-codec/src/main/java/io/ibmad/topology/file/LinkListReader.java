package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.expect;
import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.file.TextFile;
import io.ibmad.link.LinkSpeed;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.Tokens.Kind;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads {@code opensm-subnet.lst} and ibdiagnet's {@code .lst} file, which have a line for each link with both its ends
 * in braces. The form is that of {@code dump_topology_node} in OpenSM's {@code osm_dump.c}. It gives no LMC.
 */
final class LinkListReader {
    private static final String KIND = "\\{ (?<@kind>SW|CA|RT)(?:-SM)? Ports:";
    private static final String END = KIND + "(?<@ports>#{1,2}) SystemGUID:(?<@system>#{16}) NodeGUID:(?<@node>#{16})"
            + " PortGUID:(?<@guid>#{16}) VenID:(?<@vendor>#{1,8}) DevID:(?<@device>#{1,8}) Rev:#++"
            + " \\{(?<@name>.{0,256}?)} LID:(?<@lid>#{1,4}) PN:(?<@port>#{1,2}) }";
    private static final Pattern START = grammar(KIND.replace("@", ""));
    private static final Pattern FIELD = grammar("NodeGUID:\\p{XDigit}{16} PortGUID:");
    private static final Pattern LINE = grammar((END.replace("@", "a") + " " + END.replace("@", "b") + " PHY="
                    + Tokens.WIDTH + " LOG=(?<state>ACT|ARM|INI|DWN) SPD=(?<speed>[\\w.?]++)")
            .replace("#", "\\p{XDigit}"));

    /** The file gives most speeds as a lane's rate in Gb/s. */
    private static final Map<String, LinkSpeed> SPEEDS = Map.of(
            "2.5", LinkSpeed.SDR,
            "5", LinkSpeed.DDR,
            "10", LinkSpeed.QDR,
            "FDR10", LinkSpeed.FDR10,
            "14", LinkSpeed.FDR,
            "25", LinkSpeed.EDR,
            "50", LinkSpeed.HDR,
            "100", LinkSpeed.NDR,
            "200", LinkSpeed.XDR);

    private record Line(int number, PortId peer) {}

    private record Device(Kind kind, int portCount, NodeBuilder node) {}

    private final TextFile file;
    private final TopologyBuilder topology = Topology.builder();
    private final Map<Guid, Device> devices = new HashMap<>();
    private final Map<PortId, Line> lines = new LinkedHashMap<>();

    LinkListReader(TextFile file) {
        this.file = file;
    }

    static boolean startsLink(String line) {
        return START.matcher(line).lookingAt();
    }

    /** Whether the line is that of a link, even a damaged one. */
    static boolean isLink(String line) {
        return startsLink(line) || (!line.startsWith("#") && FIELD.matcher(line).find());
    }

    boolean isEmpty() {
        return devices.isEmpty();
    }

    void read(String text, int number) {
        Matcher fields = expect(LINE, text, "two ports in braces, and then PHY, LOG and SPD");
        PortBuilder port = port(fields, "a");
        PortBuilder peer = port(fields, "b");
        Line first = lines.putIfAbsent(port.id(), new Line(number, peer.id()));
        if (first != null) {
            throw new IllegalArgumentException(port.id() + " is already on line " + first.number);
        }
        if (!fields.group("state").equalsIgnoreCase("DWN")) {
            Tokens.Rate.of(fields).applyTo(port.connect(peer));
            LinkSpeed speed = SPEEDS.get(fields.group("speed").toUpperCase(Locale.ROOT));
            if (speed != null) {
                port.speed(speed);
            }
        }
    }

    private PortBuilder port(Matcher fields, String end) {
        Guid guid = Tokens.guid(fields.group(end + "node"));
        Kind kind = Kind.parse(fields.group(end + "kind"));
        int portCount = hex(fields, end + "ports");
        Device device = devices.computeIfAbsent(guid, _ -> {
            // For the second end of a line, OpenSM prints the device ID in the upper half of 32 bits.
            int id = hex(fields, end + "device");
            NodeBuilder node = topology.add(kind.type, guid, portCount)
                    .description(fields.group(end + "name"))
                    .device(hex(fields, end + "vendor"), id >>> 16 != 0 ? id >>> 16 : id)
                    .systemGuid(Tokens.guid(fields.group(end + "system")));
            return new Device(kind, portCount, node);
        });
        if (device.kind != kind || device.portCount != portCount) {
            throw new IllegalArgumentException("an earlier line gives " + guid + " another type or number of ports");
        }
        return device.node
                .port(hex(fields, end + "port"))
                .guid(Tokens.guid(fields.group(end + "guid")))
                .lid(new Lid(hex(fields, end + "lid")), 0);
    }

    private static int hex(Matcher fields, String group) {
        return HexFormat.fromHexDigits(fields.group(group));
    }

    /** A file lists every link either once or from both ends, so a mixture has lost lines. */
    Topology finish() {
        if (lines.values().stream().anyMatch(line -> lines.containsKey(line.peer))) {
            for (Line line : lines.values()) {
                if (!lines.containsKey(line.peer)) {
                    throw file.problem(
                            line.number,
                            "the cable leads to " + line.peer + ", which has no line",
                            "The file may be cut short");
                }
            }
        }
        return topology.build();
    }
}
