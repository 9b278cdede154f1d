package io.ibmad.topology;

import io.ibmad.address.Guid;
import io.ibmad.failure.IbmadException;
import io.ibmad.smp.NodeType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects nodes and cables, in any order, for a {@link Topology}. It is for one thread.
 *
 * {@snippet :
 * TopologyBuilder builder = Topology.builder();
 * NodeBuilder leaf = builder.add(NodeType.SWITCH, new Guid(0x10), 40).description("leaf");
 * NodeBuilder host = builder.add(NodeType.CHANNEL_ADAPTER, new Guid(0x20), 1).description("host mlx5_0");
 * host.port(1).lid(new Lid(2), 0).connect(leaf.port(7), LinkWidth.X4, LinkSpeed.HDR);
 * Topology topology = builder.build();
 * }
 */
public final class TopologyBuilder {
    /** The most nodes in a topology: over five times as many as a subnet has LIDs. */
    public static final int MAX_NODES = 1 << 18;

    /** The most physical ports in a topology. */
    public static final int MAX_PORTS = 1 << 22;

    final Map<Guid, NodeBuilder> nodes = new HashMap<>();
    final List<Gap> gaps = new ArrayList<>();

    @Nullable
    PortId origin;

    @Nullable
    IbmadException withoutSmps;

    boolean simulated;

    private int portTotal;

    TopologyBuilder() {}

    /**
     * Adds a node with physical ports 1 to {@code portCount}.
     *
     * @throws IllegalArgumentException if the GUID is taken, or a limit is passed
     */
    public NodeBuilder add(NodeType type, Guid guid, int portCount) {
        if (nodes.containsKey(guid)) {
            throw new IllegalArgumentException("there is already a node with GUID " + guid);
        }
        NodeBuilder node = new NodeBuilder(this, type, guid, portCount);
        if (nodes.size() == MAX_NODES || portTotal + portCount > MAX_PORTS) {
            throw new IllegalArgumentException(
                    "a topology holds at most " + MAX_NODES + " nodes and " + MAX_PORTS + " ports");
        }
        portTotal += portCount;
        nodes.put(guid, node);
        return node;
    }

    /**
     * Returns a node that was added.
     *
     * @throws IllegalArgumentException if there is none with this GUID
     */
    public NodeBuilder node(Guid guid) {
        NodeBuilder node = nodes.get(guid);
        if (node == null) {
            throw new IllegalArgumentException("there is no node with GUID " + guid);
        }
        return node;
    }

    /** Sets the port that the fabric was seen from. */
    public TopologyBuilder origin(PortBuilder port) {
        origin = port.id();
        return this;
    }

    /** Says why SMPs cannot be used on this fabric. */
    public TopologyBuilder withoutSmps(IbmadException cause) {
        withoutSmps = cause;
        return this;
    }

    /** Records something that was missed. Duplicate port GUIDs are found without being told. */
    public TopologyBuilder gap(Gap gap) {
        gaps.add(gap);
        return this;
    }

    /** Returns the topology so far. Later changes to this builder leave it as it is. */
    public Topology build() {
        return new Topology(this);
    }

    /** Adds a node of another topology, without its cables. */
    void copy(Node node) {
        NodeBuilder copy = add(node.type(), node.guid(), node.portCount())
                .description(node.description())
                .device(node.vendorId(), node.deviceId())
                .enhancedPort0(node.hasEnhancedPort0());
        copy.name = node.name().equals(node.description()) ? null : node.name();
        copy.systemGuid = node.systemGuid().orElse(null);
        copy.nodeInfo = node.nodeInfo().orElse(null);
        copy.switchInfo = node.switchInfo().orElse(null);
        copy.route = node.route().orElse(null);
        for (int number = node.isSwitch() ? 0 : 1; number <= node.portCount(); number++) {
            Port port = node.port(number);
            PortBuilder into = copy.port(number).lid(port.lid(), port.lmc());
            into.guid = port.guid().orElse(null);
            into.route = port.route().orElse(null);
            into.width = port.width().orElse(null);
            into.speed = port.speed().orElse(null);
            into.portInfo = port.portInfo().orElse(null);
            into.linkStatus = port.linkStatus().orElse(null);
        }
    }

    PortBuilder port(PortId id) {
        return node(id.node()).port(id.number());
    }
}
