package io.ibmad.testkit;

import io.ibmad.address.Guid;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadTransport;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * An InfiniBand fabric in memory, which answers MADs byte for byte. It needs no root, native code, network or thread,
 * and so no closing. Any thread may use it.
 *
 * {@snippet :
 * SimulatedFabric sim = SimulatedFabric.fatTree(64);
 * sim.node(2).port(1).setCounter(Counter.SYMBOL_ERRORS, 7);
 * try (Fabric fabric = Fabric.open(sim.port())) {
 *     PerfCounters counters = fabric.perfCounters(2, 1);
 * }
 * }
 */
public final class SimulatedFabric {
    private final Simulation simulation;
    private final Port local;
    private final Map<Fault, Runnable> faults = new HashMap<>();

    SimulatedFabric(Simulation simulation, Port local) {
        this.simulation = simulation;
        this.local = local;
    }

    /** Starts describing a fabric. */
    public static FabricBuilder builder() {
        return new FabricBuilder();
    }

    /** A healthy {@linkplain FabricBuilder#fatTree(int) fat tree} of HDR devices, whose hosts have LIDs from 1. */
    public static SimulatedFabric fatTree(int hosts) {
        return builder().fatTree(hosts).build();
    }

    /** A small cluster that has been running for a while, with traffic and a few things wrong. */
    public static SimulatedFabric demo() {
        return Demo.build(builder());
    }

    /** The {@link #demo} on the system's clock. */
    public static SimulatedFabric demoInRealTime() {
        return Demo.build(builder().realTime());
    }

    /** Opens the local port, for {@code Fabric.open}. Each call opens it anew, and several may be open at once. */
    public MadTransport port() {
        return localPort().open();
    }

    /** The port where the code under test runs. */
    public SimulatedPort localPort() {
        return new SimulatedPort(simulation, local);
    }

    /** A machine whose one adapter, {@code sim0}, is the local node. */
    public Host host() {
        return SimulatedHost.builder()
                .infiniBand(SimulatedHost.ADAPTER, localPort().node())
                .build();
    }

    /** Every node, in the order in which they were added. */
    public List<SimulatedNode> nodes() {
        return select(_ -> true);
    }

    /** The switches. */
    public List<SimulatedNode> switches() {
        return select(Node::isSwitch);
    }

    /** The adapters. */
    public List<SimulatedNode> adapters() {
        return select(node -> node.kind == Node.Kind.ADAPTER);
    }

    /** The first node with this description. */
    public SimulatedNode node(String description) {
        return find("the description \"" + description + '"', node -> node.description.equals(description));
    }

    /** The first node with this node GUID. */
    public SimulatedNode node(Guid guid) {
        return find("GUID " + guid, node -> node.guid == guid.value());
    }

    /** The node that owns this LID now. */
    public SimulatedNode node(int lid) {
        return simulation.scheduler.call(() -> {
            Port owner = lid < 0 ? null : simulation.subnet.routes.owner(lid);
            return owner != null && owner.owns(lid)
                    ? new SimulatedNode(simulation, owner.node)
                    : find("LID " + lid, node -> node.endPorts().stream().anyMatch(port -> port.owns(lid)));
        });
    }

    /** The fabric's time. */
    public SimulatedClock clock() {
        return new SimulatedClock(simulation.scheduler);
    }

    /** Lets time pass, as {@link SimulatedClock#advance} does. */
    public void advance(Duration duration) {
        clock().advance(duration);
    }

    /** What has been sent into the fabric. */
    public MadLog log() {
        return new MadLog(simulation);
    }

    /** Plants a fault, which lasts until it is {@linkplain #clear cleared}. Planting it twice changes nothing. */
    public void set(Fault fault) {
        simulation.scheduler.run(() -> faults.computeIfAbsent(fault, _ -> fault.plant(simulation)));
    }

    /** Ends a fault, if it is set. */
    public void clear(Fault fault) {
        simulation.scheduler.run(() -> {
            Runnable repair = faults.remove(fault);
            if (repair != null) {
                repair.run();
            }
        });
    }

    private List<SimulatedNode> select(Predicate<Node> wanted) {
        return simulation.subnet.nodes.stream()
                .filter(wanted)
                .map(node -> new SimulatedNode(simulation, node))
                .toList();
    }

    private SimulatedNode find(String what, Predicate<Node> wanted) {
        return simulation.scheduler.call(() -> simulation.subnet.nodes.stream()
                .filter(wanted)
                .findFirst()
                .map(node -> new SimulatedNode(simulation, node))
                .orElseThrow(() -> new IllegalArgumentException("no simulated node has " + what)));
    }
}
