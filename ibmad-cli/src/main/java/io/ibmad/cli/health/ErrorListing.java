package io.ibmad.cli.health;

import static io.ibmad.cli.json.Json.object;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.ibmad.address.Guid;
import io.ibmad.cli.json.Count;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.cli.topology.LinkLines;
import io.ibmad.health.check.Thresholds;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PmaCapability;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What ibqueryerrors reports, in the C tool's words or as JSON. */
final class ErrorListing {
    static final List<Counter> ERRORS = Arrays.stream(Counter.values())
            .filter(counter -> (counter.isError() && counter != Counter.QP1_DROPPED) || counter == Counter.XMIT_WAIT)
            .toList();
    static final List<Counter> TRAFFIC = Arrays.stream(Counter.values())
            .filter(counter -> !counter.isError() && counter != Counter.XMIT_WAIT)
            .toList();

    private final ErrorScan scan;
    private final Thresholds given;
    private final Thresholds thresholds;
    private final Set<Counter> suppressed;
    private final Columns columns;
    private final Map<Node, List<Row>> rows = new LinkedHashMap<>();
    private final List<Row> resetOnly = new ArrayList<>();
    private int portsChecked;
    private int badPorts;

    record Columns(boolean onlyTraffic, boolean withTraffic, boolean withDetails) {}

    /** A count, with the C tool's rounded form of it or an empty one. */
    private record Cell(String name, Count count, String rounded) {
        @Override
        public String toString() {
            return " [" + name + " == " + Long.toUnsignedString(count.value()) + rounded + "]";
        }
    }

    /** A port's line, or without a port the sum over a switch. */
    private record Row(@Nullable Port port, List<Cell> cells) {}

    ErrorListing(ErrorScan scan, Thresholds given, Set<Counter> suppressed, Columns columns, Set<Counter> toReset) {
        this.scan = scan;
        this.given = given;
        this.suppressed = suppressed;
        this.columns = columns;
        Thresholds zeros = Thresholds.NONE;
        for (Counter counter : ERRORS) {
            zeros = zeros.with(counter, 0);
        }
        this.thresholds = zeros.with(given);
        if (columns.withDetails) {
            scan.readDetails(this::isBad);
        }
        // On a sound fabric few agents have to be asked what they offer.
        Map<Port, ClassPortInfo> agents = scan.capabilities(scan.byNode().values().stream()
                .filter(ports -> !ports.isEmpty())
                .flatMap(ports -> ports.keySet().stream()
                        .limit(1)
                        .filter(first ->
                                first.number() == 0 || !shown(sumOf(ports)).isEmpty()))
                .toList());
        scan.byNode()
                .forEach((node, ports) ->
                        ports.keySet().stream().findFirst().ifPresent(first -> add(node, ports, agents.get(first))));
        scan.all().forEach(port -> {
            List<Counter> shown = shown(port.getValue());
            List<Cell> rest = toReset.stream()
                    .filter(counter -> !shown.contains(counter))
                    .flatMap(counter -> Count.of(port.getValue().get(counter)).stream()
                            .filter(count -> count.value() != 0)
                            .map(count -> new Cell(counter.specName(), count, "")))
                    .toList();
            if (!rest.isEmpty()) {
                resetOnly.add(new Row(port.getKey(), rest));
            }
        });
    }

    boolean foundErrors() {
        return badPorts > 0;
    }

    private void add(Node node, Map<Port, PerfCounters> ports, @Nullable ClassPortInfo agent) {
        List<Row> found = new ArrayList<>();
        boolean sums = !columns.onlyTraffic && agent != null && PmaCapability.ALL_PORT_SELECT.isOfferedBy(agent);
        if (sums && node.isSwitch()) {
            found.add(new Row(null, cells(null, sumOf(ports), agent)));
        }
        ports.forEach((port, counters) -> found.add(new Row(port, cells(port, counters, agent))));
        found.removeIf(row -> row.cells.isEmpty());
        // The C tool counts port 0 only where it has to look at single ports.
        portsChecked += ports.size() - (sums && found.isEmpty() && node.hasEnhancedPort0() ? 1 : 0);
        if (!found.isEmpty()) {
            rows.put(node, found);
            badPorts += columns.onlyTraffic
                    ? 0
                    : (int) found.stream().filter(row -> row.port != null).count();
        }
    }

    private static PerfCounters sumOf(Map<Port, PerfCounters> ports) {
        return ports.values().stream().reduce(PerfCounters::plus).orElseThrow();
    }

    private boolean isBad(Counter counter, PerfCounters counters) {
        return !columns.onlyTraffic
                && !suppressed.contains(counter)
                && thresholds.isExceeded(counter, counters.get(counter));
    }

    /** The counters of a line, in its order. */
    private List<Counter> shown(PerfCounters counters) {
        List<Counter> bad =
                ERRORS.stream().filter(counter -> isBad(counter, counters)).toList();
        if (!columns.onlyTraffic && (bad.isEmpty() || !columns.withTraffic)) {
            return bad;
        }
        Stream<Counter> traffic = TRAFFIC.stream()
                .filter(counter -> counters.get(counter).lowerBound().stream()
                        .anyMatch(value -> columns.onlyTraffic || value != 0));
        return Stream.concat(bad.stream(), traffic).toList();
    }

    private List<Cell> cells(@Nullable Port port, PerfCounters counters, @Nullable ClassPortInfo agent) {
        List<Cell> cells = new ArrayList<>();
        for (Counter counter : shown(counters)) {
            cells.add(cell(counter, counters, agent));
            if (port != null) {
                scan.details(port, counter).forEach((name, count) -> cells.add(new Cell(name, count, "")));
            }
        }
        return cells;
    }

    private static Cell cell(Counter counter, PerfCounters counters, @Nullable ClassPortInfo agent) {
        long value = counters.get(counter).lowerBound().orElseThrow();
        boolean wide = agent == null || counter.isExtendedOn(agent);
        if (!wide) {
            // An agent's own sum stops at the top of the field.
            value = Math.min(value, counter.field().orElseThrow().max());
        }
        boolean words = counter == Counter.XMIT_DATA_WORDS || counter == Counter.RCV_DATA_WORDS;
        Count count = new Count(value, counters.get(counter) instanceof CounterValue.Saturated);
        return new Cell(counter.specName(), count, wide || TRAFFIC.contains(counter) ? rounded(value, words) : "");
    }

    /** In powers of 1024, and in bytes for data counters. The C tool has a float's precision, and rounds ties to even. */
    private static String rounded(long value, boolean words) {
        int power = value == 0 ? 0 : (Long.SIZE - 1 - Long.numberOfLeadingZeros(value)) / 10;
        float scaled = Math.scalb(Json.unsigned(value).floatValue(), (words ? 2 : 0) - 10 * power);
        if (scaled > 1024) {
            scaled /= 1024;
            power++;
        }
        return " (" + new BigDecimal(scaled).setScale(3, RoundingMode.HALF_EVEN)
                + (power == 0 ? "" : "KMGTPE".charAt(power - 1)) + (words ? "B)" : ")");
    }

    void print(boolean withLinks, PrintWriter out) {
        rows.forEach((node, lines) -> {
            String heading = columns.onlyTraffic
                    ? "Data Counters for " + hex(node.guid()) + " "
                    : "Errors for " + (node.isSwitch() ? guid(node.port(0)) + " " : "");
            out.println(heading + "\"" + node.name() + "\"");
            for (Row row : lines) {
                Port port = row.port;
                out.print("   GUID "
                        + (columns.onlyTraffic ? hex(node.guid()) : guid(port == null ? node.port(0) : port)));
                out.print(" port " + (port == null ? "ALL" : port.number()) + ":");
                out.println(row.cells.stream().map(Cell::toString).collect(joining()));
                if (withLinks && port != null) {
                    out.print("       Link info: " + LinkLines.describe(port));
                }
            }
        });
        out.println("\n## Summary: " + scan.byNode().size() + " nodes checked, " + badNodes() + " bad nodes found");
        out.println(
                "##          " + portsChecked + " ports checked, " + badPorts + " ports have errors beyond threshold");
        out.print("## Thresholds: ");
        given.limits()
                .forEach((counter, limit) -> out.print("[" + counter.specName() + " = " + Json.unsigned(limit) + "]"));
        out.println();
        if (scan.failures() > 0) {
            out.println("##          " + scan.failures() + " PMA query failures");
        }
        out.println("## Suppressed:"
                + suppressed.stream().map(counter -> " " + counter.specName()).collect(joining()));
        for (Row row : resetOnly) {
            out.println("## Also resetting " + row.port + ":"
                    + row.cells.stream().map(Cell::toString).collect(joining()));
        }
    }

    Object json() {
        return object(
                "ports", json(rows.values().stream().flatMap(List::stream)),
                "alsoReset", json(resetOnly.stream()),
                "nodesChecked", scan.byNode().size(),
                "portsChecked", portsChecked,
                "badPorts", badPorts,
                "failures", scan.failures());
    }

    private static Stream<Object> json(Stream<Row> lines) {
        return lines.filter(row -> row.port != null).map(row -> {
            Map<String, Count> counters = new LinkedHashMap<>();
            row.cells.forEach(cell -> counters.put(cell.name, cell.count));
            Map<String, @Nullable Object> port = PortRef.withPeer(requireNonNull(row.port));
            port.put("counters", counters);
            return port;
        });
    }

    private int badNodes() {
        return columns.onlyTraffic ? 0 : rows.size();
    }

    private static String guid(Port port) {
        return hex(port.guid().orElse(port.node().guid()));
    }

    private static String hex(Guid guid) {
        return "0x" + Long.toHexString(guid.value());
    }
}
