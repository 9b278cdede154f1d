package io.ibmad.testkit;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.sim.Shapes;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.text.Numbers;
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
 * <p>Unless told otherwise, the code under test runs on port 1 of the first adapter. So does the subnet manager, which
 * gives each port without a LID the lowest free one, in the order in which the nodes were added.
 */
public final class FabricBuilder {
    private final Subnet subnet = new Subnet();
    private final Map<String, Node> names = new HashMap<>();
    private int named;
    private DeviceProfile devices = DeviceProfile.HDR;
    private Duration latency = Duration.ofNanos(50_000);
    private @Nullable Port local;
    private @Nullable Port manager;
    private boolean managed = true;
    private int lmc;
    private long seed;
    private boolean realTime;
    private boolean built;

    FabricBuilder() {}

    /** Sets the profile of the nodes added from now on. It starts as {@link DeviceProfile#HDR}. */
    public FabricBuilder devices(DeviceProfile profile) {
        devices = profile;
        return this;
    }

    /** Adds a switch with ports 1 to {@code ports}. */
    public FabricBuilder addSwitch(String name, int ports) {
        return add(Node.Kind.SWITCH, name, ports);
    }

    /** Adds an adapter with one port. */
    public FabricBuilder addAdapter(String name) {
        return addAdapter(name, 1);
    }

    /** Adds an adapter with ports 1 to {@code ports}. */
    public FabricBuilder addAdapter(String name, int ports) {
        return add(Node.Kind.ADAPTER, name, ports);
    }

    /** Adds a router, which ends paths as an adapter does. */
    public FabricBuilder addRouter(String name, int ports) {
        return add(Node.Kind.ROUTER, name, ports);
    }

    /** Fixes the LID of the node added last: a switch's, or that of an adapter's port 1. */
    public FabricBuilder lid(int lid) {
        return lid(1, lid);
    }

    /** Fixes the LID of one port of the node added last. */
    public FabricBuilder lid(int port, int lid) {
        last().port(port).endPort().lid = Lid.unicast(lid).value();
        return this;
    }

    /** Sets the GUID of the node added last. The GUID of an adapter's port is that plus the port's number. */
    public FabricBuilder guid(Guid guid) {
        last().identify(guid.value());
        return this;
    }

    /** Sets the profile of the node added last. */
    public FabricBuilder profile(DeviceProfile profile) {
        last().profile = profile;
        return this;
    }

    /** Joins two ports. */
    public FabricBuilder cable(String node, int port, String peer, int peerPort) {
        Subnet.cable(find(node).port(port), find(peer).port(peerPort));
        return this;
    }

    /** Adds a fat tree of 40-port switches, or of 64-port ones for over 16,000 hosts. */
    public FabricBuilder fatTree(int hosts) {
        return fatTree(hosts, hosts <= 16_000 ? 40 : 64);
    }

    /**
     * Adds a non-blocking fat tree of two levels, or three if it needs them. The hosts are {@code node00000 mlx5_0}
     * onward, with LIDs from 1, on the lower half of the ports of {@code leaf0000} onward. Above those are {@code
     * spine0000} and {@code core0000} onward.
     *
     * @param radix the number of ports of each switch
     */
    public FabricBuilder fatTree(int hosts, int radix) {
        shapes().fatTree(hosts, radix);
        return this;
    }

    /**
     * Adds a torus of {@code switch0000} onward, with hosts named as in a fat tree. One side makes a ring.
     *
     * @param sides the number of switches along each dimension
     */
    public FabricBuilder torus(int hostsPerSwitch, int... sides) {
        shapes().torus(hostsPerSwitch, sides);
        return this;
    }

    /** Adds a dragonfly, named as a torus is: a cable joins any two switches of a group, and any two groups. */
    public FabricBuilder dragonfly(int groups, int switchesPerGroup, int hostsPerSwitch) {
        shapes().dragonfly(groups, switchesPerGroup, hostsPerSwitch);
        return this;
    }

    /** Chooses the port that {@link SimulatedFabric#port()} opens. On a switch that is port 0. */
    public FabricBuilder localPort(String node, int port) {
        local = find(node).port(port).endPort();
        return this;
    }

    /** Chooses where the subnet manager runs. */
    public FabricBuilder subnetManagerAt(String node, int port) {
        manager = find(node).port(port).endPort();
        return this;
    }

    /** Leaves the links in Init and the switches without routes, so that only directed routes work. */
    public FabricBuilder withoutSubnetManager() {
        managed = false;
        return this;
    }

    /** Has the subnet manager give each adapter port two to this power LIDs. */
    public FabricBuilder lmc(int lmc) {
        this.lmc = Numbers.checkRange("LMC", lmc, 0, 7);
        return this;
    }

    /** Sets how long every agent takes over one MAD, while further ones queue. It starts as 50 microseconds. */
    public FabricBuilder latency(Duration latency) {
        this.latency = latency;
        return this;
    }

    /** Sets the seed behind all that is random. */
    public FabricBuilder seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Runs the fabric on the system's clock, for demonstrations. */
    public FabricBuilder realTime() {
        realTime = true;
        return this;
    }

    /** Switches the fabric on. A builder builds once. */
    public SimulatedFabric build() {
        checkUnbuilt();
        Port home = local != null ? local : firstEndPort();
        built = true;
        for (Node node : subnet.nodes) {
            node.latencyNanos = SimulatedClock.nanos("latency", latency);
        }
        Simulation simulation = new Simulation(subnet, realTime, seed);
        simulation.manager.lmc = lmc;
        if (managed) {
            simulation.manager.master = manager != null ? manager : home;
            simulation.manager.sweep();
        }
        return new SimulatedFabric(simulation, home);
    }

    private Port firstEndPort() {
        Node first = subnet.nodes.stream()
                .filter(node -> node.kind == Node.Kind.ADAPTER)
                .findFirst()
                .orElseGet(this::last);
        return first.endPorts().stream()
                .filter(port -> port.peer != null)
                .findFirst()
                .orElse(first.endPorts().getFirst());
    }

    private FabricBuilder add(Node.Kind kind, String name, int ports) {
        checkUnbuilt();
        subnet.add(kind, name, ports, devices);
        return this;
    }

    private Shapes shapes() {
        checkUnbuilt();
        return new Shapes(subnet, devices);
    }

    private Node last() {
        checkUnbuilt();
        if (subnet.nodes.isEmpty()) {
            throw new IllegalStateException("the fabric has no node yet");
        }
        return subnet.nodes.getLast();
    }

    /** Of several nodes with one name, finds the latest. */
    private Node find(String name) {
        checkUnbuilt();
        for (; named < subnet.nodes.size(); named++) {
            names.put(subnet.nodes.get(named).description, subnet.nodes.get(named));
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
