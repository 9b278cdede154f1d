package io.ibmad.internal.sim;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.internal.sim.agent.Attributes;
import io.ibmad.internal.sim.model.LinearTable;
import io.ibmad.internal.sim.model.Mode;
import io.ibmad.internal.sim.model.MulticastTable;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Link;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns a topology into simulated nodes, and simulated nodes into a topology. */
public final class Twin {
    private Twin() {}

    /**
     * Adds a topology's nodes and cables.
     *
     * @param fallback the profile of nodes whose speed the topology does not give
     * @return the twin of the port that the topology was seen from, if it names one
     */
    public static Optional<Port> add(Topology topology, Subnet subnet, DeviceProfile fallback) {
        int first = subnet.nodes().size();
        Map<List<Object>, DeviceProfile> profiles = new HashMap<>();
        Map<List<Integer>, String> firmware = new HashMap<>();
        Abilities abilities = new Abilities(topology);
        for (var original : topology.nodes()) {
            Optional<LinkSpeed> speed = abilities.topSpeed(original);
            DeviceProfile generation = speed.map(DeviceProfile::of).orElse(fallback);
            // A file names no firmware, so no product may seem to run two versions.
            String version = firmware.computeIfAbsent(
                    List.of(original.vendorId(), original.deviceId()),
                    _ -> generation.model().firmware());
            DeviceProfile profile = profiles.computeIfAbsent(
                    List.of(speed, original.vendorId(), original.deviceId(), original.hasEnhancedPort0()),
                    _ -> generation
                            .withFirmware(version)
                            .withDevice(original.vendorId(), original.deviceId())
                            .withEnhancedPort0(original.hasEnhancedPort0()));
            Node node = subnet.add(original.type(), original.description(), original.portCount(), profile);
            node.identify(
                    original.guid().value(),
                    original.systemGuid().map(Guid::value).orElse(0L));
            for (var end : original.endPorts()) {
                Port port = node.port(end.number());
                end.guid().ifPresent(guid -> port.setGuid(guid.value()));
                port.assignLid(end.lid().isUnicast() ? end.lid().value() : 0, end.lmc());
            }
        }
        Function<io.ibmad.topology.Port, Port> twinOf =
                port -> subnet.nodes().get(first + port.node().index()).port(port.number());
        Map<Mode, LinkModes> limits = new HashMap<>();
        for (Link link : topology.links()) {
            Port a = twinOf.apply(link.first());
            Port b = twinOf.apply(link.second());
            LinkSpeed best = Collections.min(
                    List.of(a.node.profile().speed(), b.node.profile().speed()));
            Mode mode = new Mode(
                    link.width().filter(LinkWidth::isKnown).orElse(LinkWidth.X4),
                    link.speed().filter(LinkSpeed::isKnown).orElse(best));
            Subnet.cable(a, b);
            a.cable().limitTo(limits.computeIfAbsent(mode, Mode::orLess));
            for (var end : List.of(link.first(), link.second())) {
                Port port = twinOf.apply(end);
                Optional<LinkStatus> known = end.linkStatus()
                        .filter(status -> status.supported().speeds().contains(mode.speed()));
                port.support(known.map(LinkStatus::supported)
                        .orElseGet(() -> abilities.supported(
                                link, mode, port.node.profile().speed())));
                known.map(LinkStatus::enabled).ifPresent(port::enable);
            }
        }
        return topology.origin().map(twinOf).map(Port::endPort);
    }

    /** Programs the switches that the tables name. Entries that the tables do not know keep their computed route. */
    public static void program(ForwardingTables tables, Subnet subnet) {
        for (Node node : subnet.switches()) {
            tables.unicast(new Guid(node.guid())).ifPresent(unicast -> program(unicast, node.linearTable()));
            tables.multicast(new Guid(node.guid())).ifPresent(multicast -> {
                MulticastTable table = node.multicastTable();
                for (Lid group : multicast.groups()) {
                    multicast.exitPorts(group).forEach(port -> table.set(group.value(), port, true));
                    table.setTop(Math.max(table.top(), group.value()));
                }
            });
        }
    }

    private static void program(UnicastTable saved, LinearTable table) {
        int top = saved.top().value();
        table.setTop(top);
        for (int block = 0; block <= top / LinearForwardingBlock.ENTRIES; block++) {
            byte[] ports = table.read(block);
            for (int i = 0; i < ports.length; i++) {
                int lid = block * ports.length + i;
                int port = lid > top ? LinearTable.NO_ROUTE : saved.exitPort(lid);
                ports[i] = port == UnicastTable.UNKNOWN ? ports[i] : (byte) port;
            }
            table.write(block, ports);
        }
    }

    /** What a walk from {@code origin} would find if every node answered. */
    public static Topology describe(Subnet subnet, Port origin) {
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
        return topology.origin(builder(topology, origin)).build();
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
