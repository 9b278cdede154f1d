package io.ibmad.monitor;

import io.ibmad.address.Lid;
import io.ibmad.internal.survey.Addressee;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What discovery says about a port. It refers to no topology, so a lost port keeps no old one alive.
 *
 * @param agent the end port that answers for it
 * @param mode that of its link, which is {@link Mode#NONE} if it is down
 */
record Wiring(Endpoint port, Addressee agent, @Nullable Endpoint peer, State state, Mode mode, Location location) {
    /**
     * What a link has trained to. A number is 0 if it is not known.
     *
     * @param laneBits the bits of data that a lane carries in a second
     * @param isJudged whether it is known what both ends allow
     * @param isActive whether the ends whose state is known are Active; empty if there is none
     */
    record Mode(int lanes, long laneBits, boolean isJudged, boolean isDegraded, Optional<Boolean> isActive) {
        static final Mode NONE = new Mode(0, 0, false, false, Optional.empty());

        static Mode of(Port port) {
            int lanes = port.width().orElse(LinkWidth.NONE).lanes();
            long laneBits = port.speed().orElse(LinkSpeed.NONE).dataBitsPerSecond();
            boolean isDegraded = port.link().filter(Link::isDegraded).isPresent();
            boolean isKnown = lanes != 0
                    && laneBits != 0
                    && port.link().flatMap(Link::enabled).isPresent();
            Optional<Boolean> isActive = Stream.concat(Stream.of(port), port.peer().stream())
                    .flatMap(end -> end.portInfo().stream())
                    .map(info -> info.portState().equals(PortState.ACTIVE))
                    .reduce(Boolean::logicalAnd);
            return new Mode(lanes, laneBits, isDegraded || isKnown, isDegraded, isActive);
        }
    }

    /** Where a person finds the port. A text is empty if it is not known. */
    record Location(String host, int tier, String label) {
        static Location of(Topology topology, Port port) {
            return new Location(
                    port.node().hostName().orElse(""),
                    topology.tiers().of(port.node()),
                    port.label().orElse(""));
        }
    }

    /** Takes from {@code old} what this discovery did not learn. */
    static Wiring of(Topology topology, Port port, @Nullable Wiring old) {
        Endpoint oldPeer = old == null ? null : old.peer;
        Endpoint peer =
                port.peer().map(far -> Endpoint.of(far).orNamedAs(oldPeer)).orElse(oldPeer);
        Addressee agent = Addressee.of(topology, port);
        return new Wiring(
                Endpoint.of(port).orNamedAs(old == null ? null : old.port),
                port.lid().isUnicast() || old == null ? agent : agent.at(old.lidUnlessTaken(topology)),
                peer,
                stateOf(port),
                Mode.of(port),
                old != null && port.node().name().isEmpty() ? old.location : Location.of(topology, port));
    }

    /** A port of a saved topology that no discovery has found yet. */
    static Wiring expected(Topology saved, Port port, PortId id, @Nullable Endpoint peer) {
        return new Wiring(
                new Endpoint(id, port.node().name()),
                Addressee.of(saved, port).at(Lid.NONE),
                peer,
                State.UNKNOWN,
                Mode.NONE,
                Location.of(saved, port));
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
                port,
                agent.at(lidUnlessTaken(topology)),
                peer,
                down ? State.DOWN : State.UNKNOWN,
                down ? Mode.NONE : mode,
                location);
    }

    Wiring withPeer(Endpoint other) {
        return new Wiring(port, agent, other, state, mode, location);
    }

    boolean leadsTo(PortId other) {
        return peer != null && peer.id().equals(other);
    }

    /** In bytes a second; 0 if the link is down or its speed unknown. */
    long capacity() {
        return mode.lanes() * mode.laneBits() / Byte.SIZE;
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
