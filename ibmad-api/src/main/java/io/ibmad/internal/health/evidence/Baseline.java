package io.ibmad.internal.health.evidence;

import io.ibmad.Fabric;
import io.ibmad.Readings;
import io.ibmad.Survey;
import io.ibmad.monitor.CounterDeltas;
import io.ibmad.phy.BitErrors;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.transport.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What had been counted by the time of an earlier snapshot, by port identity. Checks judge only what came after. */
public final class Baseline {
    /** No snapshot, so that everything is judged. */
    public static final Baseline NONE = new Baseline(Optional.empty(), Map.of(), Map.of(), Map.of());

    private final Optional<Source> source;
    private final Map<PortId, PerfCounters> counters;
    private final Map<PortId, BitErrors> bitErrors;
    private final Map<PortId, PortRsFecCounters> fecCounters;

    private Baseline(
            Optional<Source> source,
            Map<PortId, PerfCounters> counters,
            Map<PortId, BitErrors> bitErrors,
            Map<PortId, PortRsFecCounters> fecCounters) {
        this.source = source;
        this.counters = counters;
        this.bitErrors = bitErrors;
        this.fecCounters = fecCounters;
    }

    /** Reads the snapshot's first sample, and refuses one that has none. */
    public static Baseline of(Snapshot snapshot) {
        try (Fabric then = Fabric.open(snapshot.port())) {
            List<Port> ports = snapshot.topology().ports();
            Survey survey = then.survey(snapshot.topology());
            Map<PortId, PerfCounters> counters = byId(survey.counters(ports));
            if (counters.isEmpty()) {
                throw new IllegalArgumentException(snapshot.source().name() + " has no counters to judge growth from");
            }
            return new Baseline(
                    Optional.of(snapshot.source()),
                    counters,
                    byId(survey.physics().bitErrors()),
                    byId(survey.get(PortRsFecCounters.TYPE, ports)));
        }
    }

    private static <T> Map<PortId, T> byId(Readings<T> readings) {
        return readings.answered().entrySet().stream()
                .collect(Collectors.toMap(port -> port.getKey().id(), Map.Entry::getValue));
    }

    /** Where the snapshot came from, if there is one. */
    public Optional<Source> source() {
        return source;
    }

    /** Whether the snapshot has the counters of this port. */
    public boolean has(Port port) {
        return counters.containsKey(port.id());
    }

    /** Whether some counter is lower than it was, so that any of them may have grown by more than it shows. */
    public boolean wasReset(Port port, PerfCounters now) {
        PerfCounters then = counters.get(port.id());
        return then != null && CounterDeltas.between(then, now).wasReset();
    }

    /** Gives each counter's growth, or its total where there is no earlier reading. A saturated one stays saturated. */
    public Function<Counter, CounterValue> since(Port port, PerfCounters now) {
        PerfCounters then = counters.get(port.id());
        if (then == null) {
            return now::get;
        }
        CounterDeltas deltas = CounterDeltas.between(then, now);
        return counter -> {
            OptionalLong growth = deltas.get(counter).lowerBound();
            if (growth.isEmpty()) {
                return now.get(counter);
            }
            return now.get(counter) instanceof CounterValue.Saturated
                    ? new CounterValue.Saturated(growth.getAsLong())
                    : new CounterValue.Exact(growth.getAsLong());
        };
    }

    /** Each port's bit errors since the snapshot, or its total where there is no earlier reading. */
    public Map<Port, BitErrors> since(Map<Port, BitErrors> totals) {
        Map<Port, BitErrors> errors = new LinkedHashMap<>(totals);
        errors.replaceAll((port, now) ->
                Optional.ofNullable(bitErrors.get(port.id())).map(now::since).orElse(now));
        return errors;
    }

    /** A count that is lower than it was has been reset, so all of it is new. */
    public long uncorrectableBlocksSince(Port port, PortRsFecCounters now) {
        PortRsFecCounters earlier = fecCounters.get(port.id());
        long then = earlier == null ? 0 : earlier.get(PortRsFecCounters.UNCORRECTABLE_BLOCKS);
        long total = now.get(PortRsFecCounters.UNCORRECTABLE_BLOCKS);
        return total < then || total == PortRsFecCounters.UNCORRECTABLE_BLOCKS.max() ? total : total - then;
    }
}
