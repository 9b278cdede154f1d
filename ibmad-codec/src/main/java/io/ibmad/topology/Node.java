package io.ibmad.topology;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.text.Text;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A switch, channel adapter or router of one {@link Topology}. It equals only itself: its {@link #guid()} identifies it
 * in another topology.
 */
public final class Node {
    private static final String AGGREGATION_NODE = "Mellanox Technologies Aggregation Node";

    private final int index;
    private final NodeType type;
    private final Guid guid;
    private final String description;
    private final String name;
    private final int vendorId;
    private final int deviceId;
    private final @Nullable Guid systemGuid;
    private final boolean enhancedPort0;
    private final @Nullable NodeInfo nodeInfo;
    private final @Nullable SwitchInfo switchInfo;
    private final @Nullable DirectedRoute route;
    private final @Nullable Port port0;
    private final List<Port> ports;

    /** Worked out on first use. Two threads may both do so, and get equal values. */
    private @Nullable NameParts parts;

    Node(NodeBuilder from, int index, int firstPortIndex) {
        this.index = index;
        type = from.type;
        guid = from.guid;
        description = from.description;
        name = Text.printable(from.name != null ? from.name : from.description);
        vendorId = from.vendorId;
        deviceId = from.deviceId;
        systemGuid = from.systemGuid;
        enhancedPort0 = from.enhancedPort0;
        nodeInfo = from.nodeInfo;
        switchInfo = from.switchInfo;
        route = from.route;
        port0 = from.isSwitch() ? new Port(this, from.port(0), -1) : null;
        Port[] built = new Port[from.portCount()];
        for (int i = 0; i < built.length; i++) {
            built[i] = new Port(this, from.port(i + 1), firstPortIndex + i);
        }
        ports = List.of(built);
    }

    /** The position in {@link Topology#nodes()}, for keeping values per node in an array. */
    public int index() {
        return index;
    }

    /** Switch, channel adapter or router. */
    public NodeType type() {
        return type;
    }

    /** Whether this is a switch. All other nodes are end nodes, and forward nothing within the subnet. */
    public boolean isSwitch() {
        return port0 != null;
    }

    /** Whether this is a SHARP aggregation node: part of a switch, which appears as an adapter but is no host. */
    public boolean isAggregationNode() {
        return !isSwitch() && ports.size() == 1 && description.equals(AGGREGATION_NODE);
    }

    /** The node GUID. */
    public Guid guid() {
        return guid;
    }

    /** The NodeDescription as the node gave it: any text, neither unique nor stable. Show {@link #name()} instead. */
    public String description() {
        return description;
    }

    /** What to call the node: its name in a node name map or else its description, safe to print. */
    public String name() {
        return name;
    }

    /**
     * The host that this adapter is in: {@code gpu01} of {@code gpu01 mlx5_0}. Empty for a switch, and if the name is
     * factory text or {@code localhost}.
     */
    public Optional<String> hostName() {
        return isSwitch() ? Optional.empty() : Optional.ofNullable(parts().owner());
    }

    /** What the {@linkplain #hostName() host} calls this adapter, such as {@code mlx5_0} or {@code HCA-1}. */
    public Optional<String> adapterName() {
        return isSwitch() ? Optional.empty() : Optional.ofNullable(parts().part());
    }

    /**
     * The switch's own name: {@code leaf1} of {@code MF0;leaf1:MQM9700/U1}. The chips of a director share it. Empty for
     * an end node, and for NVIDIA's factory text.
     */
    public Optional<String> switchName() {
        return isSwitch() ? Optional.ofNullable(parts().owner()) : Optional.empty();
    }

    /** Which chip of its {@linkplain #switchName() switch} this is, such as {@code L16/U2}; empty for a plain switch. */
    public Optional<String> chip() {
        return isSwitch() ? Optional.ofNullable(parts().part()) : Optional.empty();
    }

    /** The name as people say it: {@code gpu01 mlx5_0}, {@code leaf1} or {@code core1/L16/U2}. */
    public String shortName() {
        String owner = parts().owner();
        String part = parts().part();
        if (owner == null) {
            return name.strip();
        }
        return part == null ? owner : owner + (isSwitch() ? "/" : " ") + part;
    }

    private NameParts parts() {
        NameParts known = parts;
        if (known == null) {
            known = NameParts.of(this);
            parts = known;
        }
        return known;
    }

    /** The maker's IEEE OUI; 0 if a file does not say. */
    public int vendorId() {
        return vendorId;
    }

    /** The maker's number for the model; 0 if a file does not say. */
    public int deviceId() {
        return deviceId;
    }

    /** The GUID that the nodes of one chassis or host share, if there is one. */
    public Optional<Guid> systemGuid() {
        return Optional.ofNullable(systemGuid);
    }

    /** Whether this is a switch whose port 0 is enhanced, and so has counters. */
    public boolean hasEnhancedPort0() {
        return enhancedPort0;
    }

    /** The number of physical ports, which leaves out port 0 of a switch. */
    public int portCount() {
        return ports.size();
    }

    /** The physical ports from 1 up, linked or not. */
    public List<Port> ports() {
        return ports;
    }

    /** The ports that have a GUID and LIDs of their own: port 0 of a switch, or all ports of an end node. */
    public List<Port> endPorts() {
        return port0 != null ? List.of(port0) : ports;
    }

    /**
     * Returns a port by its number. Only a switch has port 0.
     *
     * @throws IllegalArgumentException if there is no such port
     */
    public Port port(int number) {
        return number == 0 && port0 != null
                ? port0
                : ports.get(Numbers.checkRange("port", number, 1, ports.size()) - 1);
    }

    /** The directed route that discovery reached the node by; empty for a node from a file. */
    public Optional<DirectedRoute> route() {
        return Optional.ofNullable(route);
    }

    /** The NodeInfo that discovery read along {@link #route()}; empty for a node from a file. */
    public Optional<NodeInfo> nodeInfo() {
        return Optional.ofNullable(nodeInfo);
    }

    /** The SwitchInfo, if discovery read one. */
    public Optional<SwitchInfo> switchInfo() {
        return Optional.ofNullable(switchInfo);
    }

    /** Prints the name in quotes and the GUID. */
    @Override
    public String toString() {
        return "\"" + name + "\" (" + guid + ")";
    }
}
