package io.ibmad.internal.health;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.address.PKey;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the evidence that is not counters. SMPs go by directed route, so they need no subnet manager. */
public final class Survey {
    private static final int MELLANOX = 0x2c9;

    private final Fabric fabric;
    private final Topology topology;

    /** Reads about a discovered topology. */
    public Survey(Fabric fabric, Topology topology) {
        this.fabric = fabric;
        this.topology = topology;
    }

    /** The end ports that Active links join to the local port. */
    public List<Port> activeEndPorts() {
        Set<Port> reached = new HashSet<>();
        Deque<Port> next = new ArrayDeque<>(List.of(topology.origin().orElseThrow()));
        while (!next.isEmpty()) {
            Port end = next.remove();
            for (Port exit : end.node().isSwitch() ? end.node().ports() : List.of(end)) {
                if (Ports.isActive(exit)) {
                    reached.add(end);
                    exit.peer()
                            .filter(Ports::isActive)
                            .map(Ports::endPort)
                            .filter(reached::add)
                            .ifPresent(next::add);
                }
            }
        }
        return endPorts().filter(reached::contains).toList();
    }

    /** Asks the ports that say IsSM. */
    public Map<Port, Outcome<SmInfo>> managers() {
        List<Port> ports = endPorts().filter(Survey::hasManager).toList();
        return zip(
                ports,
                fabric.subnet()
                        .getAll(
                                SmInfo.TYPE,
                                ports.stream().map(port -> target(port, 0)).toList()));
    }

    /** Reads every block of each table, since a key can be anywhere. Discovery has already told their sizes. */
    public Map<Port, Outcome<Set<PKey>>> pKeys(List<Port> endPorts) {
        List<Port> ports = endPorts.stream()
                .filter(port -> !port.node().isAggregationNode())
                .toList();
        List<SmpTarget> targets = new ArrayList<>();
        for (Port port : ports) {
            for (int block = 0; block * PKeyBlock.ENTRIES < keyCapacity(port); block++) {
                targets.add(target(port, PKeyBlock.modifier(0, block)));
            }
        }
        Iterator<Outcome<PKeyBlock>> blocks =
                fabric.subnet().getAll(PKeyBlock.TYPE, targets).iterator();
        List<Outcome<Set<PKey>>> tables = new ArrayList<>();
        ports.forEach(port -> tables.add(table(blocks, keyCapacity(port))));
        return zip(ports, tables);
    }

    private static Outcome<Set<PKey>> table(Iterator<Outcome<PKeyBlock>> blocks, int capacity) {
        Set<PKey> keys = new HashSet<>();
        IbmadException failure = null;
        for (int left = capacity; left > 0; left -= PKeyBlock.ENTRIES) {
            switch (blocks.next()) {
                case Outcome.Failure<PKeyBlock>(IbmadException cause) -> failure = cause;
                case Outcome.Success<PKeyBlock>(PKeyBlock block) ->
                    keys.addAll(block.keys().subList(0, Math.min(left, PKeyBlock.ENTRIES)));
            }
        }
        keys.removeIf(key -> !key.isValid());
        return failure == null ? new Outcome.Success<>(Set.copyOf(keys)) : new Outcome.Failure<>(failure);
    }

    /** Asks only the devices that know the attribute: the others may stay silent. */
    public Map<Port, Outcome<GeneralInfo>> firmware(List<Port> endPorts) {
        Set<Node> asked = new HashSet<>();
        List<Port> ports = new ArrayList<>();
        for (Port port : endPorts) {
            Node node = port.node();
            if (node.vendorId() == MELLANOX
                    && !node.isAggregationNode()
                    && Ports.ownsItsLid(port, topology)
                    && asked.add(node)) {
                ports.add(port);
            }
        }
        // ibsim hands this class to OpenSM, which dies of it. No device answers there, and a subnet manager's firmware
        // is of no use without another's to compare it with.
        List<Port> others = ports.stream().filter(port -> !hasManager(port)).toList();
        Map<Port, Outcome<GeneralInfo>> answers = new HashMap<>(generalInfo(others));
        if (!Ports.answered(answers).isEmpty()) {
            answers.putAll(generalInfo(ports.stream().filter(Survey::hasManager).toList()));
        }
        ports.retainAll(answers.keySet());
        return zip(
                ports,
                ports.stream().map(port -> requireNonNull(answers.get(port))).toList());
    }

    private Map<Port, Outcome<GeneralInfo>> generalInfo(List<Port> ports) {
        return zip(ports, fabric.raw().generalInfo(ports.stream().map(Port::lid).toList()));
    }

    private static boolean hasManager(Port port) {
        return port.portInfo().filter(info -> info.has(PortCapability.SM)).isPresent();
    }

    /** Leaves out the hosts that other checks already report as cut off. */
    public RouteAnalysis routes(List<Port> endPorts) {
        List<Port> hosts = endPorts.stream()
                .filter(port -> Ports.isHost(port) && Ports.ownsItsLid(port, topology))
                .toList();
        return RouteAnalysis.between(
                topology, new TableReader(fabric).unicast(topology).tables(), hosts);
    }

    private Stream<Port> endPorts() {
        return topology.nodes().stream().flatMap(node -> node.endPorts().stream());
    }

    private static int keyCapacity(Port port) {
        return port.node().nodeInfo().orElseThrow().partitionCap();
    }

    private static SmpTarget target(Port port, int modifier) {
        return new SmpTarget(port.route().orElseThrow(), modifier);
    }

    private static <T> Map<Port, T> zip(List<Port> ports, List<T> values) {
        Map<Port, T> map = LinkedHashMap.newLinkedHashMap(ports.size());
        for (int i = 0; i < ports.size(); i++) {
            map.put(ports.get(i), values.get(i));
        }
        return Collections.unmodifiableMap(map);
    }
}
