package io.ibmad;

import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the counters of all ports of a topology that are up. */
final class TopologySweep {
    private TopologySweep() {}

    static Map<Port, Outcome<PerfCounters>> run(Performance performance, Topology topology) {
        List<Port> up = topology.ports().stream().filter(Port::isUp).toList();
        SweepResult result = performance
                .sweep(up.stream()
                        .filter(port -> ownsItsLid(port, topology))
                        .map(port -> port.address().orElseThrow())
                        .toList())
                .run();
        Map<Port, Outcome<PerfCounters>> counters = LinkedHashMap.newLinkedHashMap(up.size());
        int row = 0;
        for (Port port : up) {
            counters.put(port, ownsItsLid(port, topology) ? result.get(row++) : unaddressable(port));
        }
        return Collections.unmodifiableMap(counters);
    }

    /** A reply does not say who sent it, so a shared LID would give one port the counters of another. */
    private static boolean ownsItsLid(Port port, Topology topology) {
        return topology.port(port.lid()).isPresent();
    }

    private static Outcome<PerfCounters> unaddressable(Port port) {
        String problem = port.lid().isUnicast() ? "another port also has LID " + port.lid() : "it has no LID";
        return new Outcome.Failure<>(new NotFoundException(
                "read the counters of", port.toString(), problem, "Check that one subnet manager is running"));
    }
}
