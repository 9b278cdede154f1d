package io.ibmad.cli.routing;

import io.ibmad.SubnetManagement;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.Outcome.Success;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The owners of the LIDs in a unicast table. */
final class Destinations {
    /** An end port, with its text made once for all the tables that list it. */
    record Owner(NodeType type, Guid portGuid, String name, int baseLid, int lidCount, String text) {
        Owner(NodeType type, Guid portGuid, String name, Lid lid, int lmc) {
            this(
                    type,
                    portGuid,
                    name,
                    lid.value(),
                    1 << lmc,
                    ": (" + type + " portguid " + portGuid + ": '" + name + "')");
        }
    }

    private final @Nullable Owner[] byLid = new Owner[Lid.FIRST_MULTICAST.value()];

    /** What the C tool prints for a LID whose owner it does not know. */
    final String unknown;

    private Destinations(String unknown) {
        this.unknown = unknown;
    }

    static Destinations in(Topology topology) {
        Destinations all = new Destinations(": (node info not available fabric scan)");
        for (int lid = 1; lid < all.byLid.length; lid++) {
            Port port = topology.port(new Lid(lid)).orElse(null);
            if (port != null) {
                Node node = port.node();
                all.byLid[lid] =
                        new Owner(node.type(), port.guid().orElse(node.guid()), node.name(), port.lid(), port.lmc());
            }
        }
        return all;
    }

    /** Asks each LID who it is. One that does not answer is asked nothing more. */
    static Destinations ask(SubnetManagement subnet, IntStream lids, NodeNameMap names) {
        List<SmpTarget> targets = lids.mapToObj(Lid::new)
                .filter(Lid::isUnicast)
                .map(lid -> new SmpTarget(lid, 0))
                .toList();
        List<Outcome<NodeInfo>> nodes = subnet.getAll(NodeInfo.TYPE, targets);
        int[] answered = IntStream.range(0, targets.size())
                .filter(i -> nodes.get(i) instanceof Success)
                .toArray();
        List<SmpTarget> alive = IntStream.of(answered).mapToObj(targets::get).toList();
        List<Outcome<PortInfo>> ports = subnet.getAll(PortInfo.TYPE, alive);
        List<Outcome<NodeDescription>> descriptions = subnet.getAll(NodeDescription.TYPE, alive);
        Destinations found = new Destinations(": (unknown node and type)");
        for (int i = 0; i < answered.length; i++) {
            if (alive.get(i).node() instanceof Lid lid
                    && ports.get(i) instanceof Success<PortInfo>(PortInfo port)
                    && descriptions.get(i) instanceof Success<NodeDescription>(NodeDescription description)) {
                NodeInfo node = nodes.get(answered[i]).orElseThrow();
                String name = names.name(node.nodeGuid(), description.text());
                found.byLid[lid.value()] = new Owner(node.nodeType(), node.portGuid(), name, port.lid(), port.lmc());
            }
        }
        return found;
    }

    @Nullable
    Owner owner(int lid) {
        return byLid[lid];
    }
}
