package io.ibmad.internal.sim;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.internal.sim.model.LinearTable;
import io.ibmad.internal.sim.model.LinkMode;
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
import io.ibmad.topology.Topology;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Copies a real fabric's nodes, cables and forwarding tables into a subnet. */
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
        Map<LinkMode, LinkModes> limits = new HashMap<>();
        for (Link link : topology.links()) {
            Port a = twinOf.apply(link.first());
            Port b = twinOf.apply(link.second());
            LinkSpeed best = Collections.min(
                    List.of(a.node.profile().speed(), b.node.profile().speed()));
            LinkMode mode = new LinkMode(
                    link.width().filter(LinkWidth::isKnown).orElse(LinkWidth.X4),
                    link.speed().filter(LinkSpeed::isKnown).orElse(best));
            Subnet.cable(a, b);
            a.cable().limitTo(limits.computeIfAbsent(mode, LinkMode::orLess));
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
}
