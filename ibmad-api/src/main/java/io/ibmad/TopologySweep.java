package io.ibmad;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the counters of ports of a topology, each only if it still owns its LID. */
final class TopologySweep {
    private TopologySweep() {}

    static Map<Port, Outcome<PerfCounters>> run(Fabric fabric, Topology topology, List<Port> ports) {
        Map<Port, IbmadException> refusals = fabric.subnet().unconfirmedLids(topology, ports);
        CounterSweep sweep = fabric.performance()
                .sweep(ports.stream()
                        .filter(port -> !refusals.containsKey(port))
                        .map(port -> port.address().orElseThrow())
                        .toList());
        // What is cached about a LID may have come from its previous owner.
        sweep.forgetCapabilities();
        SweepResult result = sweep.run();
        Map<Port, Outcome<PerfCounters>> counters = LinkedHashMap.newLinkedHashMap(ports.size());
        int row = 0;
        for (Port port : ports) {
            IbmadException refusal = refusals.get(port);
            counters.put(port, refusal == null ? result.get(row++) : new Outcome.Failure<>(refusal));
        }
        return Collections.unmodifiableMap(counters);
    }
}
