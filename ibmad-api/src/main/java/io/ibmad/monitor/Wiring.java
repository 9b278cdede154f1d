package io.ibmad.monitor;

import io.ibmad.address.Lid;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import org.jspecify.annotations.Nullable;

/**
 * What discovery says about a port. It refers to no topology, so a lost port keeps no old one alive.
 *
 * @param capacity in bytes a second; 0 if the link is down or its speed unknown
 */
record Wiring(Endpoint port, boolean onSwitch, @Nullable Endpoint peer, Lid lid, State state, long capacity) {
    /** Takes from {@code old} what this discovery did not learn. */
    static Wiring of(Port port, @Nullable Wiring old) {
        Endpoint peer = port.peer().map(Endpoint::of).orElse(old == null ? null : old.peer);
        Lid lid = port.lid().isUnicast() || old == null ? port.lid() : old.lid;
        long bits = port.width().orElse(LinkWidth.NONE).lanes()
                * port.speed().orElse(LinkSpeed.NONE).dataBitsPerSecond();
        return new Wiring(Endpoint.of(port), port.node().isSwitch(), peer, lid, stateOf(port), bits / Byte.SIZE);
    }

    static State stateOf(Port port) {
        return port.isUp() ? State.UP : port.portInfo().isPresent() ? State.DOWN : State.UNKNOWN;
    }

    /** The same port, after a discovery that did not reach it. Only its last neighbour can say more. */
    Wiring missingFrom(Topology topology) {
        boolean down = peer != null
                && topology.port(peer.id())
                        .filter(far -> stateOf(far) == State.DOWN || far.peer().isPresent())
                        .isPresent();
        boolean lidTaken = topology.port(lid)
                .filter(owner -> !owner.id().equals(endPort()))
                .isPresent();
        return new Wiring(
                port,
                onSwitch,
                peer,
                lidTaken ? Lid.NONE : lid,
                down ? State.DOWN : State.UNKNOWN,
                down ? 0 : capacity);
    }

    /** The port that owns the LID. */
    PortId endPort() {
        return onSwitch ? new PortId(port.id().node(), 0) : port.id();
    }
}
