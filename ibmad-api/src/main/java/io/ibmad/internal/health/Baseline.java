package io.ibmad.internal.health;

import io.ibmad.Fabric;
import io.ibmad.monitor.CounterDeltas;
import io.ibmad.pma.PerfCounters;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The counters of an earlier snapshot, by port identity.
 *
 * @param source names the snapshot in findings
 */
public record Baseline(Source source, Map<PortId, PerfCounters> counters) {
    /** Reads the snapshot's first sample, and refuses one that has none. */
    public static Baseline of(Snapshot snapshot) {
        Map<PortId, PerfCounters> counters = new HashMap<>();
        try (Fabric then = Fabric.open(snapshot.port())) {
            Topology topology = snapshot.topology();
            then.survey(topology)
                    .counters(topology.ports())
                    .answered()
                    .forEach((port, values) -> counters.put(port.id(), values));
        }
        if (counters.isEmpty()) {
            throw new IllegalArgumentException(snapshot.source().name() + " has no counters to judge growth from");
        }
        return new Baseline(snapshot.source(), counters);
    }

    /** How much a port's counters have grown, if the snapshot has them. */
    Optional<CounterDeltas> growthOf(Port port, PerfCounters now) {
        return Optional.ofNullable(counters.get(port.id())).map(then -> CounterDeltas.between(then, now));
    }
}
