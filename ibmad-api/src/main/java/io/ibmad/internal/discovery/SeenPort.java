package io.ibmad.internal.discovery;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.Gap;
import io.ibmad.topology.PortId;
import org.jspecify.annotations.Nullable;

/**
 * What a walk has learnt about one port. A <i>probe</i> is a request for NodeInfo sent out of a port. Its answer names
 * the peer, which then needs no probe of its own.
 */
final class SeenPort {
    final SeenNode node;
    final int number;

    /** Set once the port can be asked about: on a switch from the start, on an end node once a probe arrives at it. */
    @Nullable
    DirectedRoute route;

    @Nullable
    Guid guid;

    @Nullable
    PortInfo info;

    @Nullable
    MellanoxExtendedPortInfo mellanox;

    /** What this port's own probe found. */
    @Nullable
    SeenPort peer;

    /** The first port whose probe found this one. */
    @Nullable
    SeenPort foundFrom;

    /** Why this port's own probe gave no peer. */
    @Nullable
    Gap probeFailure;

    /** Whether a probe has left by this port, or the node's own route comes in by it, which proves as much. */
    boolean probed;

    /** Whether the node has another description here, so that this is really a port of a second device. */
    boolean isOfTwin;

    /** Whether its node's route was too long for a probe to leave by this port. */
    boolean isTooFar;

    boolean rechecked;
    boolean askedMellanox;

    SeenPort(SeenNode node, int number) {
        this.node = node;
        this.number = number;
    }

    PortId id() {
        return new PortId(node.info.nodeGuid(), number);
    }

    /** The PortInfo that holds this port's capabilities. */
    @Nullable
    PortInfo endPortInfo() {
        return node.isSwitch() ? node.ports[0].info : info;
    }

    boolean isUp() {
        return number != 0 && info != null && info.isUp();
    }

    /** Only switches and the local port send a directed route onward. */
    boolean canProbe() {
        return node.isSwitch() || (route != null && route.hopCount() == 0);
    }

    boolean leadsToSwitch() {
        SeenPort other = peer != null ? peer : foundFrom;
        return other != null && other.node.isSwitch();
    }

    /** The two ends of one cable agree on its state and width, and so hint at a twin if they do not. */
    boolean differsFrom(SeenPort other) {
        return info != null
                && other.info != null
                && !(info.portState().equals(other.info.portState())
                        && info.linkWidthActive().equals(other.info.linkWidthActive()));
    }

    /** Takes the result of this port's probe, in place of any earlier one. */
    void sees(@Nullable SeenPort found) {
        if (peer != null && peer != found && peer.foundFrom == this) {
            peer.foundFrom = null;
        }
        peer = found;
        probeFailure = null;
        markPeerAsFound();
    }

    void markPeerAsFound() {
        if (peer != null && peer.foundFrom == null) {
            peer.foundFrom = this;
        }
    }

    /** Whether the port that this one's probe found is known to be down, or to lead somewhere else. */
    boolean isContradicted() {
        if (peer == null) {
            return false;
        }
        if (peer.peer != null) {
            return peer == this || peer.peer != this;
        }
        return peer.foundFrom != this || (peer.info != null && !peer.isUp());
    }
}
