package io.ibmad.cli.pma;

import io.ibmad.address.Lid;
import io.ibmad.cli.json.Count;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.cli.support.Table;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.monitor.CounterDeltas;
import io.ibmad.monitor.Endpoint;
import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.PortSample;
import io.ibmad.pma.Counter;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Presents the rates of one sample. */
final class RatesView {
    /** By the fuller direction. Ports without a rate come last. */
    static final Comparator<PortSample> BUSIEST_FIRST = Comparator.<PortSample>comparingDouble(port -> -Math.max(
                    port.xmitUtilization().orElse(-1), port.rcvUtilization().orElse(-1)))
            .thenComparingDouble(port -> -port.xmitBytesPerSecond().orElse(-1));

    private static final double BYTES_PER_MEGABYTE = 1e6;

    private RatesView() {}

    static Table table(List<PortSample> ports) {
        Table table = new Table(
                "NODE ",
                "LID",
                "PORT",
                "PEER ",
                "PEER_PORT",
                "XMIT_MB/S",
                "XMIT_%",
                "RCV_MB/S",
                "RCV_%",
                "XMIT_WAIT/S",
                "NOTES ");
        for (PortSample port : ports) {
            table.add(
                    port.port().name(),
                    port.lid(),
                    port.port().id().number(),
                    port.peer().map(Endpoint::name).orElse("?"),
                    port.peer().map(peer -> String.valueOf(peer.id().number())).orElse("?"),
                    cell(port.xmitBytesPerSecond(), 1 / BYTES_PER_MEGABYTE),
                    cell(port.xmitUtilization(), 100),
                    cell(port.rcvBytesPerSecond(), 1 / BYTES_PER_MEGABYTE),
                    cell(port.rcvUtilization(), 100),
                    cell(port.rate(Counter.XMIT_WAIT), 1),
                    notes(port));
        }
        return table;
    }

    static Map<String, @Nullable Object> json(Source source, FabricSample sample, List<PortSample> ports) {
        return Json.object(
                "source",
                source,
                "time",
                sample.sweep().time(),
                "ports",
                ports.stream().map(port -> json(port, sample.topology())));
    }

    private static Object json(PortSample port, Topology topology) {
        return ref(port.port(), port.lid())
                .with(
                        "peer",
                        port.peer()
                                .map(peer -> ref(
                                        peer,
                                        topology.port(peer.id()).map(Port::lid).orElse(null))),
                        "state",
                        port.state(),
                        "quality",
                        port.quality(),
                        "seconds",
                        port.elapsed().map(elapsed -> elapsed.toNanos() / 1e9),
                        "xmitBytesPerSecond",
                        boxed(port.xmitBytesPerSecond()),
                        "rcvBytesPerSecond",
                        boxed(port.rcvBytesPerSecond()),
                        "xmitUtilization",
                        boxed(port.xmitUtilization()),
                        "rcvUtilization",
                        boxed(port.rcvUtilization()),
                        "deltas",
                        port.deltas().map(RatesView::json),
                        "failure",
                        port.failure());
    }

    private static PortRef ref(Endpoint end, @Nullable Lid lid) {
        return new PortRef(end.id().node(), end.name(), end.id().number(), lid);
    }

    private static Object json(CounterDeltas deltas) {
        return Count.byName(List.of(Counter.values()), counter -> Count.growth(deltas.get(counter)));
    }

    private static String notes(PortSample port) {
        StringJoiner notes = new StringJoiner(", ");
        if (port.state() != PortSample.State.UP) {
            notes.add(port.state() == PortSample.State.DOWN ? "down" : "out of discovery's reach");
        }
        port.failure().ifPresent(failure -> notes.add("not read: " + failure.problem()));
        switch (port.quality()) {
            case BASELINE -> notes.add("first reading");
            case DISPUTED -> notes.add("the peer counted more");
            case IMPLAUSIBLE -> notes.add("implausible reading");
            case MEASURED -> describe(port.deltas().orElseThrow(), notes);
            case UNREAD -> {}
        }
        if (port.xmitBytesPerSecond().isEmpty()
                && port.deltas()
                        .filter(deltas ->
                                deltas.get(Counter.XMIT_DATA_WORDS).exact().isPresent())
                        .isPresent()) {
            notes.add("a reply was late");
        }
        return notes.toString();
    }

    private static void describe(CounterDeltas deltas, StringJoiner notes) {
        if (deltas.wasReset()) {
            notes.add("counters were reset");
        }
        for (Counter counter : Counter.values()) {
            CounterDelta delta = deltas.get(counter);
            long least = delta.lowerBound().orElse(0);
            if (delta instanceof CounterDelta.Saturated) {
                notes.add(counter.specName() + " saturated");
            } else if (counter.isError() && least != 0) {
                notes.add(counter.specName() + " +" + Long.toUnsignedString(least));
            }
        }
    }

    private static String cell(OptionalDouble value, double scale) {
        if (value.isEmpty()) {
            return "-";
        }
        long tenths = Math.round(value.getAsDouble() * scale * 10);
        return tenths / 10 + "." + tenths % 10;
    }

    private static @Nullable Double boxed(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }
}
