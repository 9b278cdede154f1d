package io.ibmad.topology;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Port} of a {@link NodeBuilder}. All ports of a switch share the GUID, LID and route of port 0, so setting
 * those on one sets them on all.
 */
public final class PortBuilder {
    final NodeBuilder node;
    final int number;
    Lid lid = Lid.NONE;
    int lmc;

    @Nullable
    Guid guid;

    @Nullable
    DirectedRoute route;

    @Nullable
    LinkWidth width;

    @Nullable
    LinkSpeed speed;

    @Nullable
    PortInfo portInfo;

    @Nullable
    LinkStatus linkStatus;

    @Nullable
    PortBuilder peer;

    PortBuilder(NodeBuilder node, int number) {
        this.node = node;
        this.number = number;
    }

    /** Sets the port GUID. On a switch it starts as the node GUID. */
    public PortBuilder guid(Guid guid) {
        endPort().guid = guid;
        return this;
    }

    /** Sets the base LID, and the LMC from 0 to 7. */
    public PortBuilder lid(Lid lid, int lmc) {
        endPort().lmc = Numbers.checkRange("LMC", lmc, 0, 7);
        endPort().lid = lid;
        return this;
    }

    /** Sets the directed route that reaches the port. */
    public PortBuilder route(DirectedRoute route) {
        endPort().route = route;
        return this;
    }

    /** Sets the active width of this end. */
    public PortBuilder width(LinkWidth width) {
        this.width = width;
        return this;
    }

    /** Sets the active speed of this end. */
    public PortBuilder speed(LinkSpeed speed) {
        this.speed = speed;
        return this;
    }

    /** Keeps a PortInfo and its decoded link status, and takes LID, LMC, width and speed from them where valid. */
    public PortBuilder portInfo(PortInfo portInfo, LinkStatus linkStatus) {
        this.portInfo = portInfo;
        this.linkStatus = linkStatus;
        width = linkStatus.width().equals(LinkWidth.NONE) ? null : linkStatus.width();
        speed = linkStatus.speed().equals(LinkSpeed.NONE) ? null : linkStatus.speed();
        return endPort() == this ? lid(portInfo.lid(), portInfo.lmc()) : this;
    }

    /**
     * Lays a cable to another port.
     *
     * @throws IllegalArgumentException if either port already has another, or cannot have one
     */
    public PortBuilder connect(PortBuilder other) {
        if (other == peer) {
            return this;
        }
        if (other == this || other.node.topology != node.topology) {
            throw new IllegalArgumentException(id() + " can be cabled only to another port of the same topology");
        }
        requireFree();
        other.requireFree();
        peer = other;
        other.peer = this;
        return this;
    }

    /** Lays a cable to another port, and gives both ends this width and speed. */
    public PortBuilder connect(PortBuilder other, LinkWidth width, LinkSpeed speed) {
        connect(other);
        other.width(width).speed(speed);
        return width(width).speed(speed);
    }

    /** The node GUID and port number. */
    public PortId id() {
        return new PortId(node.guid, number);
    }

    PortBuilder endPort() {
        return node.isSwitch() ? node.port(0) : this;
    }

    private void requireFree() {
        if (number == 0) {
            throw new IllegalArgumentException(id() + " is inside the switch and takes no cable");
        }
        if (peer != null) {
            throw new IllegalArgumentException(id() + " is already cabled to " + peer.id());
        }
    }
}
