package io.ibmad.cli.pma;

import io.ibmad.SweepResult;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.cli.json.Count;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.cli.support.Table;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.transport.Source;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Presents one sweep. */
record SweepView(List<Row> rows) {
    /** One port. Its node is known only after a discovery. */
    record Row(Optional<Node> node, Lid lid, int port, Outcome<PerfCounters> outcome) {}

    static SweepView of(SweepResult result) {
        List<Row> rows = new ArrayList<>();
        for (LidPort port : result.ports()) {
            rows.add(new Row(Optional.empty(), port.lid(), port.port(), result.get(rows.size())));
        }
        return new SweepView(rows);
    }

    static SweepView of(Map<Port, Outcome<PerfCounters>> counters) {
        List<Row> rows = new ArrayList<>();
        counters.forEach(
                (port, outcome) -> rows.add(new Row(Optional.of(port.node()), port.lid(), port.number(), outcome)));
        return new SweepView(rows);
    }

    List<IbmadException> failures() {
        return rows.stream().flatMap(row -> row.outcome().failure().stream()).toList();
    }

    Table table() {
        List<String> headings = new ArrayList<>(List.of(
                "LID", "PORT", "XMIT_BYTES", "RCV_BYTES", "XMIT_PACKETS", "RCV_PACKETS", "XMIT_WAIT", "ERRORS "));
        if (rows.stream().anyMatch(row -> row.node().isPresent())) {
            headings.addFirst("NODE ");
        }
        Table table = new Table(headings.toArray(String[]::new));
        for (Row row : rows) {
            List<Object> cells = new ArrayList<>(List.of(row.lid(), row.port()));
            row.node().ifPresent(node -> cells.addFirst(node.name()));
            cells.addAll(cells(row.outcome()));
            table.add(cells.toArray());
        }
        return table;
    }

    Map<String, @Nullable Object> json(Source source, Instant time) {
        return Json.object(
                "source", source, "time", time, "ports", rows.stream().map(SweepView::json));
    }

    private static List<String> cells(Outcome<PerfCounters> outcome) {
        return switch (outcome) {
            case Outcome.Success<PerfCounters>(PerfCounters counters) ->
                List.of(
                        cell(counters.xmitBytes()),
                        cell(counters.rcvBytes()),
                        cell(counters.xmitPackets()),
                        cell(counters.rcvPackets()),
                        cell(counters.get(Counter.XMIT_WAIT)),
                        errors(counters));
            case Outcome.Failure<PerfCounters>(IbmadException cause) ->
                List.of("?", "?", "?", "?", "?", "not read: " + cause.problem());
        };
    }

    private static Object json(Row row) {
        PortRef port = row.node()
                .map(node -> new PortRef(node.guid(), node.name(), row.port(), row.lid()))
                .orElseGet(() -> PortRef.at(row.lid(), row.port()));
        return switch (row.outcome()) {
            case Outcome.Success<PerfCounters>(PerfCounters counters) ->
                port.with(
                        "xmitBytes",
                        Count.of(counters.xmitBytes()),
                        "rcvBytes",
                        Count.of(counters.rcvBytes()),
                        "counters",
                        Count.byName(List.of(Counter.values()), counter -> Count.of(counters.get(counter))));
            case Outcome.Failure<PerfCounters>(IbmadException cause) -> port.with("failure", cause);
        };
    }

    private static String errors(PerfCounters counters) {
        StringJoiner errors = new StringJoiner(" ").setEmptyValue("none");
        counters.errors().forEach((counter, value) -> errors.add(counter.specName() + "=" + value));
        return errors.toString();
    }

    private static String cell(CounterValue value) {
        return value instanceof CounterValue.Unsupported ? "-" : value.toString();
    }
}
