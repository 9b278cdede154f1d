package io.ibmad;

import io.ibmad.address.Lid;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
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

/** Asks each LID whose it is. A reply does not say who sent it, so a shared or moved LID would pass for another's. */
final class LidOwners {
    private LidOwners() {}

    static Map<Port, IbmadException> unconfirmed(SubnetManagement subnet, Topology topology, List<Port> ports) {
        List<Lid> lids = ports.stream()
                .map(Port::lid)
                .filter(lid -> topology.port(lid).isPresent())
                .distinct()
                .toList();
        Iterator<Outcome<NodeInfo>> answers = subnet.getAll(
                        NodeInfo.TYPE,
                        lids.stream().map(lid -> new SmpTarget(lid, 0)).toList())
                .iterator();
        Map<Lid, Outcome<NodeInfo>> owners = HashMap.newHashMap(lids.size());
        lids.forEach(lid -> owners.put(lid, answers.next()));
        Map<Port, IbmadException> refusals = new LinkedHashMap<>();
        for (Port port : ports) {
            IbmadException refusal = refusal(port, owners.get(port.lid()));
            if (refusal != null) {
                refusals.put(port, refusal);
            }
        }
        return Collections.unmodifiableMap(refusals);
    }

    /** Why the port cannot be reached at its LID, or null if it can. */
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
        return new NotFoundException("address", port.toString(), problem, remedy);
    }
}
