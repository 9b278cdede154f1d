package io.ibmad.testkit;

import io.ibmad.address.Guid;
import io.ibmad.internal.sim.HostDevice;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.TrueTopology;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadTransport;
import java.time.Duration;
import java.util.List;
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
    private final Faults faults;

    SimulatedFabric(Simulation simulation, Port local) {
        this.simulation = simulation;
        this.local = local;
        faults = new Faults(simulation);
    }

    /** Starts describing a fabric. */
    public static SimulationBuilder builder() {
        return new SimulationBuilder();
    }

    /** A healthy {@linkplain SimulationBuilder#fatTree(int) fat tree} of HDR devices, whose hosts have LIDs from 1. */
    public static SimulatedFabric fatTree(int hosts) {
        return builder().fatTree(hosts).build();
    }

    /** The {@linkplain SimulationBuilder#twinOf twin} of a real fabric. */
    public static SimulatedFabric twinOf(Topology topology) {
        return builder().twinOf(topology).build();
    }

    /**
     * A cluster of 15 hosts and 5 switches that has carried traffic for days, and still does. Three things are wrong:
     * {@code gpu07} has a 1x link, port 10 of {@code leaf02} receives a growing number of errors, and port 11 of {@code
     * leaf03} has bit errors that the classic counters do not show.
     */
    public static SimulatedFabric demo() {
        return builder().demo().build();
    }

    /** The {@link #demo} on the system's clock. */
    public static SimulatedFabric demoInRealTime() {
        return builder().demo().realTime().build();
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
                .infiniBand(HostDevice.DEFAULT_NAME, localPort().node())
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
        return select(node -> node.type.equals(NodeType.CHANNEL_ADAPTER));
    }

    /** The first node with this description. */
    public SimulatedNode node(String description) {
        return find(
                "the description \"" + description + '"',
                node -> node.description().equals(description));
    }

    /** The first node with this node GUID. */
    public SimulatedNode node(Guid guid) {
        return find("GUID " + guid, node -> node.guid() == guid.value());
    }

    /** The node that owns this LID now, or that has just restarted and will get it back. */
    public SimulatedNode node(int lid) {
        return simulation.scheduler.call(() -> {
            Port owner = lid < 0 ? null : simulation.manager.owner(lid);
            return owner != null && owner.owns(lid)
                    ? new SimulatedNode(simulation, owner.node)
                    : find(
                            "LID " + lid,
                            node -> node.endPorts().stream()
                                    .anyMatch(port -> port.owns(lid) || simulation.manager.reserves(lid, port)));
        });
    }

    /**
     * The truth to compare a discovery with: every node and link that a directed route from the local port reaches now,
     * whether or not the node would answer.
     *
     * @throws IllegalArgumentException while two of those nodes have one GUID, which no topology can hold
     */
    public Topology topology() {
        return simulation.scheduler.call(() -> TrueTopology.of(simulation.subnet, local));
    }

    /** The subnet manager, its partitions and its multicast groups. */
    public SimulatedSubnetManager subnetManager() {
        return new SimulatedSubnetManager(simulation);
    }

    /** Starts a flow. Starting it again adds another like it. */
    public void start(Flow flow) {
        simulation.scheduler.run(() -> {
            simulation.traffic.streams.add(flow.in(simulation));
            simulation.traffic.changed();
        });
    }

    /** Stops a flow, if it runs. */
    public void stop(Flow flow) {
        simulation.scheduler.run(() -> {
            simulation.traffic.streams.remove(flow.in(simulation));
            simulation.traffic.changed();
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

    /**
     * Plants a fault, which lasts until its handle is closed or it is {@linkplain #clear cleared}. Setting a fault that
     * is already set does no further damage, but one that has had all its {@linkplain MadFault#times strikes} starts
     * anew.
     */
    public PlantedFault set(Fault fault) {
        return simulation.scheduler.call(() -> faults.set(fault));
    }

    /** Ends a fault, however often it was set. If it is not set, nothing happens. */
    public void clear(Fault fault) {
        simulation.scheduler.run(() -> faults.clear(fault));
    }

    /** The faults that are set, oldest first. */
    public List<Fault> faults() {
        return plantedFaults().stream().map(PlantedFault::fault).distinct().toList();
    }

    /** The open handles of the faults that are set, oldest first. */
    public List<PlantedFault> plantedFaults() {
        return simulation.scheduler.call(faults::handles);
    }

    /** Lines for the message of a failed test: the seed, the time, the faults that are set or have ended, and the last MADs. */
    public String report() {
        return simulation.scheduler.call(() -> Report.of(simulation, faults));
    }

    private List<SimulatedNode> select(Predicate<Node> wanted) {
        return simulation.subnet.nodes().stream()
                .filter(wanted)
                .map(node -> new SimulatedNode(simulation, node))
                .toList();
    }

    private SimulatedNode find(String what, Predicate<Node> wanted) {
        return simulation.scheduler.call(() -> simulation.subnet.nodes().stream()
                .filter(wanted)
                .findFirst()
                .map(node -> new SimulatedNode(simulation, node))
                .orElseThrow(() -> new IllegalArgumentException("no simulated node has " + what)));
    }
}
