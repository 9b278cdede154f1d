package io.ibmad.internal.health.evidence;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.Physics;
import io.ibmad.Survey;
import io.ibmad.failure.Outcome;
import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.smp.PortCapability;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses whom to ask for the evidence of the physical layer, and asks through the survey. */
final class PhysicsGatherer {
    private final Topology topology;
    private final Survey survey;
    private final Physics physics;
    private final Set<Port> active;
    private final Scope scope;

    PhysicsGatherer(Fabric fabric, Topology topology, List<Port> activeEndPorts, Scope scope) {
        this.scope = scope;
        this.topology = topology;
        survey = fabric.survey(topology);
        physics = survey.physics();
        active = Set.copyOf(activeEndPorts);
    }

    /** Asks only the devices that have said that they have registers, so that a silent one is waited for just once. */
    Part<Map<Port, BitErrors>> bitErrors(Map<Port, GeneralInfo> firmware) {
        Set<Node> capable = withRegisters(firmware).map(Port::node).collect(Collectors.toSet());
        return Part.of(
                physics.bitErrors(linkedPorts()
                        .filter(port -> capable.contains(port.node()))
                        .toList()),
                "port");
    }

    /** Reads the same ports again, and gives what they have counted since. */
    Part<Map<Port, BitErrors>> since(Map<Port, BitErrors> first) {
        Map<Port, Outcome<BitErrors>> recent = new LinkedHashMap<>();
        physics.bitErrors(List.copyOf(first.keySet()))
                .forEach((port, now) ->
                        recent.put(port, now.map(errors -> errors.since(requireNonNull(first.get(port))))));
        return Part.of(recent, "port");
    }

    Part<Map<Port, PortPhysics>> ports(List<Port> ports) {
        return Part.of(physics.ports(ports), "port");
    }

    Part<Map<Port, NodePhysics>> nodes(Map<Port, GeneralInfo> firmware) {
        return Part.of(physics.nodes(withRegisters(firmware).toList()), "device");
    }

    /** Each of these ports costs an SMP too, which asks whether it uses Reed-Solomon correction at all. */
    Part<Map<Port, PortRsFecCounters>> rsFecCounters(Set<Port> withBitErrors) {
        List<Port> others = linkedPorts()
                .filter(port -> !withBitErrors.contains(port))
                .filter(port -> port.speed()
                        .filter(speed -> speed.compareTo(LinkSpeed.EDR) >= 0)
                        .isPresent())
                .filter(port -> port.endPort()
                        .portInfo()
                        .filter(info -> info.has(PortCapability.PORT_INFO_EXTENDED))
                        .isPresent())
                .toList();
        return Part.of(survey.get(PortRsFecCounters.TYPE, others), "port");
    }

    private static Stream<Port> withRegisters(Map<Port, GeneralInfo> firmware) {
        return firmware.entrySet().stream()
                .filter(device -> device.getValue().hasAccessRegisters())
                .map(Map.Entry::getKey);
    }

    /** The link to a SHARP aggregation node lies within a chip. */
    private Stream<Port> linkedPorts() {
        return topology.ports().stream()
                .filter(scope.covers())
                .filter(port -> port.isUp()
                        && active.contains(port.endPort())
                        && !port.node().isAggregationNode())
                .filter(port -> port.peer()
                        .filter(peer -> peer.node().isAggregationNode())
                        .isEmpty());
    }
}
