package io.ibmad.monitor;

import io.ibmad.address.Guid;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Deviation;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.Plan;
import io.ibmad.topology.plan.PlannedCable;
import io.ibmad.topology.plan.SavedTopology;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an {@link Expectation} says of the ports of one discovery. */
final class Cabling {
    /**
     * What is expected of a port.
     *
     * @param peer where its cable should lead, if that port's identity is known
     * @param isJudged false if there is no telling whether the cable leads there
     */
    record Expected(boolean needsCable, @Nullable Endpoint peer, boolean isJudged, boolean isMiscabled) {
        static final Expected NONE = new Expected(false, null, false, false);
    }

    private final Topology actual;
    private final Map<PortId, Port> saved = new HashMap<>();
    private final Set<PortId> cabled = new HashSet<>();
    private final Map<PortId, Endpoint> peers = new HashMap<>();
    private final Set<PortId> miscabled = new HashSet<>();
    private final Set<PortId> unjudged = new HashSet<>();
    private final OptionalInt deviations;

    Cabling(@Nullable Expectation expectation, Topology actual) {
        this.actual = actual;
        if (expectation == null) {
            deviations = OptionalInt.empty();
            return;
        }
        expectation.cabledPorts(actual).forEach(port -> cabled.add(port.id()));
        if (expectation instanceof SavedTopology(Topology earlier)) {
            for (Link link : earlier.links()) {
                pair(link.first(), link.second());
                saved.put(identify(link.first()).id(), link.first());
                saved.put(identify(link.second()).id(), link.second());
            }
        }
        List<Deviation> found = expectation.deviations(actual);
        found.forEach(this::take);
        deviations = OptionalInt.of(found.size());
    }

    private void take(Deviation deviation) {
        switch (deviation.kind()) {
            case MISCABLED -> deviation.ports().forEach(port -> miscabled.add(port.id()));
            case UNCLEAR, UNVERIFIED -> deviation.ports().forEach(port -> unjudged.add(port.id()));
            case CABLE_MISSING -> {
                // Two ends that know of each other are one missing cable.
                for (PlannedCable cable : deviation.cables()) {
                    List<Port> ends = List.copyOf(new Plan(List.of(cable)).cabledPorts(actual));
                    if (ends.size() == 2) {
                        pair(ends.getFirst(), ends.getLast());
                    }
                }
            }
            case DEVICE_MISSING, CHANGED -> {}
        }
    }

    private void pair(Port one, Port other) {
        Endpoint first = identify(one);
        Endpoint second = identify(other);
        peers.put(first.id(), second);
        peers.put(second.id(), first);
    }

    private Endpoint identify(Port port) {
        Guid guid = port.node().guid();
        Guid node = hasAnotherId(port.id(), actual)
                ? actual.port(guid).orElseThrow().node().guid()
                : guid;
        return new Endpoint(new PortId(node, port.number()), port.node().name());
    }

    /** A ports report has no node GUIDs, so its ports go by their own GUIDs until a discovery tells their nodes'. */
    static boolean hasAnotherId(PortId id, Topology topology) {
        return topology.node(id.node()).isEmpty() && topology.port(id.node()).isPresent();
    }

    /** The linked ports of a saved topology, by the identities that they have in the fabric. */
    Map<PortId, Port> savedPorts() {
        return saved;
    }

    Expected of(PortId port) {
        Endpoint peer = peers.get(port);
        boolean needsCable = peer != null || cabled.contains(port);
        boolean isMiscabled = miscabled.contains(port);
        return needsCable || isMiscabled
                ? new Expected(needsCable, peer, isMiscabled || !unjudged.contains(port), isMiscabled)
                : Expected.NONE;
    }

    /** How many there are; empty if nothing is expected. */
    OptionalInt deviations() {
        return deviations;
    }
}
