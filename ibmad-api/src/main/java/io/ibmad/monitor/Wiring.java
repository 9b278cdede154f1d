package io.ibmad.monitor;

import io.ibmad.address.Lid;
import io.ibmad.internal.survey.Addressee;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import org.jspecify.annotations.Nullable;

/**
 * What discovery says about a port. It refers to no topology, so a lost port keeps no old one alive.
 *
 * @param agent the end port that answers for it
 * @param capacity in bytes a second; 0 if the link is down or its speed unknown
 */
record Wiring(Endpoint port, Addressee agent, @Nullable Endpoint peer, State state, long capacity) {
    /** Takes from {@code old} what this discovery did not learn. */
    static Wiring of(Topology topology, Port port, @Nullable Wiring old) {
        Endpoint peer = port.peer().map(Endpoint::of).orElse(old == null ? null : old.peer);
        Addressee agent = Addressee.of(topology, port);
        long bits = port.width().orElse(LinkWidth.NONE).lanes()
                * port.speed().orElse(LinkSpeed.NONE).dataBitsPerSecond();
        return new Wiring(
                Endpoint.of(port),
                port.lid().isUnicast() || old == null ? agent : agent.at(old.lidUnlessTaken(topology)),
                peer,
                stateOf(port),
                bits / Byte.SIZE);
    }

    static State stateOf(Port port) {
        return port.isUp() ? State.UP : port.portInfo().isPresent() ? State.DOWN : State.UNKNOWN;
    }

    /** The same port, after a discovery that did not reach it. Only its last neighbour can say more. */
    Wiring missingFrom(Topology topology) {
        boolean down = peer != null
                && topology.port(peer.id())
                        .filter(far -> stateOf(far) == State.DOWN
                                || far.peer()
                                        .filter(near -> !near.id().equals(port.id()))
                                        .isPresent())
                        .isPresent();
        return new Wiring(
                port, agent.at(lidUnlessTaken(topology)), peer, down ? State.DOWN : State.UNKNOWN, down ? 0 : capacity);
    }

    Lid lid() {
        return agent.lid();
    }

    boolean onSwitch() {
        return agent.id().number() == 0;
    }

    private Lid lidUnlessTaken(Topology topology) {
        return topology.port(lid())
                        .filter(owner -> !owner.id().equals(agent.id()))
                        .isPresent()
                ? Lid.NONE
                : lid();
    }
}
