package io.ibmad.internal.sim;

import io.ibmad.address.Guid;
import io.ibmad.internal.sim.agent.Attributes;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Describes a simulated subnet as a topology, without sending a MAD. */
public final class TrueTopology {
    private TrueTopology() {}

    /** What a walk from {@code origin} would find if every node answered. */
    public static Topology of(Subnet subnet, Port origin) {
        TopologyBuilder topology = Topology.builder();
        Map<Node, NodeBuilder> nodes = new HashMap<>();
        Set<Port> reached = subnet.reach(origin);
        for (Port end : reached) {
            NodeBuilder node = nodes.computeIfAbsent(end.node, each -> add(each, topology));
            node.port(end.number).guid(new Guid(end.guid()));
            for (Port port : end.served()) {
                node.port(port.number).portInfo(Attributes.portInfo(port, end.number), port.status());
            }
        }
        for (Port end : reached) {
            for (Port port : end.served()) {
                Port peer = port.link();
                if (peer != null && reached.contains(peer.endPort())) {
                    builder(topology, port).connect(builder(topology, peer));
                }
            }
        }
        return topology.origin(builder(topology, origin)).build().asSimulated();
    }

    private static NodeBuilder add(Node node, TopologyBuilder topology) {
        NodeBuilder added = topology.add(node.type, new Guid(node.guid()), node.portCount())
                .description(Attributes.description(node).text())
                .device(node.profile().model().vendorId(), node.deviceId())
                .systemGuid(new Guid(node.systemImageGuid()));
        return node.isSwitch() ? added.enhancedPort0(node.profile().enhancedPort0()) : added;
    }

    private static PortBuilder builder(TopologyBuilder topology, Port port) {
        return topology.node(new Guid(port.node.guid())).port(port.number);
    }
}
