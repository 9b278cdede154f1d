package io.ibmad.topology;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.LidPort;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.SwitchInfo;
import org.jspecify.annotations.Nullable;

/** A {@link Node} that has been added to a {@link TopologyBuilder}. Each setter is named after the node's accessor. */
public final class NodeBuilder {
    final TopologyBuilder topology;
    final NodeType type;
    final Guid guid;
    String description = "";
    int vendorId;
    int deviceId;
    boolean enhancedPort0;

    @Nullable
    String name;

    @Nullable
    Guid systemGuid;

    @Nullable
    NodeInfo nodeInfo;

    @Nullable
    SwitchInfo switchInfo;

    @Nullable
    DirectedRoute route;

    private final PortBuilder[] ports;

    NodeBuilder(TopologyBuilder topology, NodeType type, Guid guid, int portCount) {
        this.topology = topology;
        this.type = type;
        this.guid = guid;
        ports = new PortBuilder[Numbers.checkRange("port count", portCount, 1, LidPort.MAX_PORT) + 1];
        for (int number = 0; number <= portCount; number++) {
            ports[number] = new PortBuilder(this, number);
        }
        ports[0].guid = guid;
    }

    /** Sets the node's own description. */
    public NodeBuilder description(String description) {
        this.description = description;
        return this;
    }

    /** Sets a name to show in place of the description. */
    public NodeBuilder name(String name) {
        this.name = name;
        return this;
    }

    /** Sets the maker and the model. */
    public NodeBuilder device(int vendorId, int deviceId) {
        this.vendorId = Numbers.checkRange("vendor ID", vendorId, 0, 0xffffff);
        this.deviceId = Numbers.checkRange("device ID", deviceId, 0, 0xffff);
        return this;
    }

    /** Sets the system image GUID; 0 means that there is none. */
    public NodeBuilder systemGuid(Guid systemGuid) {
        this.systemGuid = systemGuid.value() == 0 ? null : systemGuid;
        return this;
    }

    /** Says whether port 0 of this switch is enhanced. */
    public NodeBuilder enhancedPort0(boolean enhanced) {
        enhancedPort0 = enhanced;
        return this;
    }

    /** Keeps a NodeInfo and the route that it came by, if any, and takes maker, model and system image GUID from it. */
    public NodeBuilder nodeInfo(NodeInfo nodeInfo, @Nullable DirectedRoute route) {
        this.nodeInfo = nodeInfo;
        this.route = route;
        return device(nodeInfo.vendorId(), nodeInfo.deviceId()).systemGuid(nodeInfo.systemImageGuid());
    }

    /** Keeps a SwitchInfo, and takes the kind of port 0 from it. */
    public NodeBuilder switchInfo(SwitchInfo switchInfo) {
        this.switchInfo = switchInfo;
        return enhancedPort0(switchInfo.enhancedPort0());
    }

    /**
     * Returns a port by its number. Only a switch has port 0.
     *
     * @throws IllegalArgumentException if there is no such port
     */
    public PortBuilder port(int number) {
        return ports[Numbers.checkRange("port", number, isSwitch() ? 0 : 1, portCount())];
    }

    int portCount() {
        return ports.length - 1;
    }

    boolean isSwitch() {
        return type.equals(NodeType.SWITCH);
    }
}
