package io.ibmad;

import io.ibmad.address.Lid;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.pma.PerfCounters;
import io.ibmad.smp.NodeInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the counters of all ports of a topology that are up. A reply does not say who sent it, so a LID that is shared,
 * or has moved since the topology was made, would give one port the counters of another.
 */
final class TopologySweep {
    private TopologySweep() {}

    static Map<Port, Outcome<PerfCounters>> run(Fabric fabric, Topology topology) {
        List<Port> up = topology.ports().stream().filter(Port::isUp).toList();
        Map<Lid, Outcome<NodeInfo>> owners = owners(
                fabric,
                up.stream()
                        .map(Port::lid)
                        .filter(lid -> topology.port(lid).isPresent())
                        .distinct()
                        .toList());
        Map<Port, IbmadException> refusals = new HashMap<>();
        for (Port port : up) {
            IbmadException refusal = refusal(port, owners.get(port.lid()));
            if (refusal != null) {
                refusals.put(port, refusal);
            }
        }
        SweepResult result = fabric.performance()
                .sweep(up.stream()
                        .filter(port -> !refusals.containsKey(port))
                        .map(port -> port.address().orElseThrow())
                        .toList())
                .run();
        Map<Port, Outcome<PerfCounters>> counters = LinkedHashMap.newLinkedHashMap(up.size());
        int row = 0;
        for (Port port : up) {
            IbmadException refusal = refusals.get(port);
            counters.put(port, refusal == null ? result.get(row++) : new Outcome.Failure<>(refusal));
        }
        return Collections.unmodifiableMap(counters);
    }

    private static Map<Lid, Outcome<NodeInfo>> owners(Fabric fabric, List<Lid> lids) {
        List<SmpTarget> targets =
                lids.stream().map(lid -> new SmpTarget(lid, 0)).toList();
        Iterator<Outcome<NodeInfo>> answers =
                fabric.subnet().getAll(NodeInfo.TYPE, targets).iterator();
        Map<Lid, Outcome<NodeInfo>> owners = HashMap.newHashMap(lids.size());
        lids.forEach(lid -> owners.put(lid, answers.next()));
        return owners;
    }

    /** Why the port cannot be read at its LID, or null if it can. */
    private static @Nullable IbmadException refusal(Port port, @Nullable Outcome<NodeInfo> owner) {
        return switch (owner) {
            case null ->
                notFound(
                        port,
                        port.lid().isUnicast() ? "another port also has LID " + port.lid() : "it has no LID",
                        "Check that one subnet manager is running");
            case Outcome.Failure<NodeInfo>(IbmadException cause) -> cause;
            case Outcome.Success<NodeInfo>(NodeInfo info) ->
                port.isDescribedBy(info)
                        ? null
                        : notFound(
                                port,
                                "LID " + port.lid() + " now belongs to port " + info.portGuid(),
                                "Discover the fabric again");
        };
    }

    private static NotFoundException notFound(Port port, String problem, String remedy) {
        return new NotFoundException("read the counters of", port.toString(), problem, remedy);
    }
}
