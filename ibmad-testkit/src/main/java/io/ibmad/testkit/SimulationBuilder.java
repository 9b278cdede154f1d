package io.ibmad.testkit;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.Shapes;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.Twin;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.smp.NodeType;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes one {@link SimulatedFabric}. Nodes are named by their descriptions.
 *
 * {@snippet :
 * SimulatedFabric sim = SimulatedFabric.builder()
 *         .addSwitch("leaf", 36).lid(10)
 *         .addAdapter("here").cable("here", 1, "leaf", 1)
 *         .addAdapter("old").profile(DeviceProfile.SDR).cable("old", 1, "leaf", 2)
 *         .build();
 * }
 *
 * <p>Unless told otherwise, the code under test runs on the first adapter port that has a cable. So does the subnet manager, which
 * gives each port without a LID the lowest free one, in the order in which the nodes were added.
 */
public final class SimulationBuilder {
    private final Subnet subnet = new Subnet();
    private final Map<String, Node> names = new HashMap<>();
    private int named;
    private DeviceProfile devices = DeviceProfile.HDR;
    private Duration latency = Duration.ofNanos(50_000);
    private @Nullable Port local;
    private @Nullable Port manager;
    private boolean managed = true;
    private @Nullable ForwardingTables tables;
    private int lmc;
    private long seed;
    private boolean realTime;
    private boolean demo;
    private boolean built;

    SimulationBuilder() {}

    /** Sets the profile of the nodes added from now on. It starts as {@link DeviceProfile#HDR}. */
    public SimulationBuilder devices(DeviceProfile profile) {
        devices = profile;
        return this;
    }

    /** Adds a switch with ports 1 to {@code ports}. */
    public SimulationBuilder addSwitch(String name, int ports) {
        return add(NodeType.SWITCH, name, ports);
    }

    /** Adds an adapter with one port. */
    public SimulationBuilder addAdapter(String name) {
        return addAdapter(name, 1);
    }

    /** Adds an adapter with ports 1 to {@code ports}. */
    public SimulationBuilder addAdapter(String name, int ports) {
        return add(NodeType.CHANNEL_ADAPTER, name, ports);
    }

    /** Adds a router, which ends paths as an adapter does. */
    public SimulationBuilder addRouter(String name, int ports) {
        return add(NodeType.ROUTER, name, ports);
    }

    /** Fixes the LID of the node added last: a switch's, or that of an adapter's port 1. */
    public SimulationBuilder lid(int lid) {
        return lid(1, lid);
    }

    /** Fixes the LID of one port of the node added last. */
    public SimulationBuilder lid(int port, int lid) {
        last().port(port).endPort().assignLid(Lid.unicast(lid).value(), 0);
        return this;
    }

    /** Sets the GUID of the node added last. The GUID of an adapter's port is that plus the port's number. */
    public SimulationBuilder guid(Guid guid) {
        last().identify(guid.value(), guid.value());
        return this;
    }

    /** Sets the profile of the node added last. */
    public SimulationBuilder profile(DeviceProfile profile) {
        last().setProfile(profile);
        return this;
    }

    /** Joins two ports. */
    public SimulationBuilder cable(String node, int port, String peer, int peerPort) {
        Subnet.cable(find(node).port(port), find(peer).port(peerPort));
        return this;
    }

    /** Adds a fat tree of 40-port switches, or of 64-port ones for over 16,000 hosts. */
    public SimulationBuilder fatTree(int hosts) {
        return fatTree(hosts, hosts <= 16_000 ? 40 : 64);
    }

    /**
     * Adds a non-blocking fat tree of two levels, or three if it needs them. The hosts are {@code node00000 mlx5_0}
     * onward, with LIDs from 1, on the lower half of the ports of {@code leaf0000} onward. Above those are {@code
     * spine0000} and {@code core0000} onward.
     *
     * @param radix the number of ports of each switch
     */
    public SimulationBuilder fatTree(int hosts, int radix) {
        shapes().fatTree(hosts, radix);
        return this;
    }

    /** Adds a {@linkplain #railOptimised(int, int, int) rail-optimised} fabric of 64-port switches. */
    public SimulationBuilder railOptimised(int hosts, int rails) {
        return railOptimised(hosts, rails, 64);
    }

    /**
     * Adds a fat tree whose hosts have one adapter for each rail: {@code gpu001 mlx5_0}, {@code gpu001 mlx5_1} and so on,
     * with LIDs from 1. Each group of {@code radix / 2} hosts has one leaf for each rail, which takes the same adapter of
     * every host. The switches are named as in a {@linkplain #fatTree(int, int) fat tree}.
     *
     * @param radix the number of ports of each switch
     */
    public SimulationBuilder railOptimised(int hosts, int rails, int radix) {
        shapes().railOptimised(hosts, rails, radix);
        return this;
    }

    /** Adds the {@linkplain SimulatedFabric#demo demo cluster}, with its traffic and its three faults. */
    public SimulationBuilder demo() {
        Demo.add(this);
        demo = true;
        return this;
    }

    /**
     * Adds a torus of {@code switch0000} onward, with hosts named as in a fat tree. One side makes a ring.
     *
     * @param sides the number of switches along each dimension
     */
    public SimulationBuilder torus(int hostsPerSwitch, int... sides) {
        shapes().torus(hostsPerSwitch, sides);
        return this;
    }

    /** Adds a dragonfly, named as a torus is: a cable joins any two switches of a group, and any two groups. */
    public SimulationBuilder dragonfly(int groups, int switchesPerGroup, int hostsPerSwitch) {
        shapes().dragonfly(groups, switchesPerGroup, hostsPerSwitch);
        return this;
    }

    /**
     * Adds the twin of a real fabric, with its GUIDs, descriptions, LIDs, widths and speeds. Its ports support what
     * their devices can, so a link that runs below that is degraded in the twin too. The local port becomes the one
     * that the topology was seen from, if it says.
     */
    public SimulationBuilder twinOf(Topology topology) {
        checkUnbuilt();
        Twin.add(topology, subnet, devices).ifPresent(origin -> local = origin);
        return this;
    }

    /** Gives the switches that they name these tables, which last until the subnet manager next sweeps. */
    public SimulationBuilder forwardingTables(ForwardingTables tables) {
        this.tables = tables;
        return this;
    }

    /** Chooses the port that {@link SimulatedFabric#port()} opens. On a switch that is port 0. */
    public SimulationBuilder localPort(String node, int port) {
        local = find(node).port(port).endPort();
        return this;
    }

    /** Chooses where the subnet manager runs. */
    public SimulationBuilder subnetManagerAt(String node, int port) {
        manager = find(node).port(port).endPort();
        return this;
    }

    /** Leaves the links in Init and the switches without routes, so that only directed routes work. */
    public SimulationBuilder withoutSubnetManager() {
        managed = false;
        return this;
    }

    /** Has the subnet manager give each adapter port two to this power LIDs. */
    public SimulationBuilder lmc(int lmc) {
        this.lmc = Numbers.checkRange("LMC", lmc, 0, 7);
        return this;
    }

    /** Sets how long every agent takes over one MAD, while further ones queue. It starts as 50 microseconds. */
    public SimulationBuilder latency(Duration latency) {
        this.latency = latency;
        return this;
    }

    /** Sets the seed behind all that is random. */
    public SimulationBuilder seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Runs the fabric on the system's clock, for demonstrations and for an {@link IbsimServer}. */
    public SimulationBuilder realTime() {
        realTime = true;
        return this;
    }

    /** Switches the fabric on. A builder builds once. */
    public SimulatedFabric build() {
        last();
        Port home = local != null ? local : firstEndPort();
        built = true;
        for (Node node : subnet.nodes()) {
            node.setLatencyNanos(SimulatedClock.nanos("latency", latency));
        }
        Simulation simulation = new Simulation(subnet, realTime, seed);
        simulation.manager.setLmc(lmc);
        if (managed) {
            simulation.manager.start(manager != null ? manager : home);
        }
        if (tables != null) {
            Twin.program(tables, subnet);
        }
        SimulatedFabric fabric = new SimulatedFabric(simulation, home);
        if (demo) {
            Demo.bringToLife(fabric);
        }
        return fabric;
    }

    private Port firstEndPort() {
        return subnet.nodes().stream()
                .filter(node -> node.type.equals(NodeType.CHANNEL_ADAPTER))
                .filter(node -> node.ports().stream().anyMatch(port -> port.peer() != null))
                .findFirst()
                .orElseGet(subnet.nodes()::getFirst)
                .firstCabledEndPort();
    }

    private SimulationBuilder add(NodeType type, String name, int ports) {
        checkUnbuilt();
        subnet.add(type, name, ports, devices);
        return this;
    }

    private Shapes shapes() {
        checkUnbuilt();
        return new Shapes(subnet, devices);
    }

    private Node last() {
        checkUnbuilt();
        if (subnet.nodes().isEmpty()) {
            throw new IllegalStateException("the fabric has no node yet");
        }
        return subnet.nodes().getLast();
    }

    /** Of several nodes with one name, finds the latest. */
    private Node find(String name) {
        checkUnbuilt();
        for (; named < subnet.nodes().size(); named++) {
            names.put(subnet.nodes().get(named).description(), subnet.nodes().get(named));
        }
        Node node = names.get(name);
        if (node == null) {
            throw new IllegalArgumentException("no node named \"" + name + "\" has been added");
        }
        return node;
    }

    private void checkUnbuilt() {
        if (built) {
            throw new IllegalStateException("this builder has built its fabric: start another");
        }
    }
}
