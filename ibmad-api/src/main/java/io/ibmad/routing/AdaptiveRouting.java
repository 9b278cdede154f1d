package io.ibmad.routing;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.failure.IbmadException;
import io.ibmad.internal.wording.Words;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Which switches choose among several ports for one destination. What is worked out from their forwarding tables then
 * describes one route of many. Only Mellanox's (NVIDIA's) switches are asked, and saved tables do not tell.
 *
 * @param enabled the node GUIDs of the switches that have adaptive routing on
 * @param unknown why it is not known of other switches that may have it, by node GUID
 */
public record AdaptiveRouting(SortedSet<Guid> enabled, SortedMap<Guid, IbmadException> unknown) {
    static final AdaptiveRouting NONE = new AdaptiveRouting(new TreeSet<>(), new TreeMap<>());

    /** Copies both. */
    public AdaptiveRouting {
        enabled = Collections.unmodifiableSortedSet(new TreeSet<>(enabled));
        unknown = Collections.unmodifiableSortedMap(new TreeMap<>(unknown));
    }

    /** Asks chosen switches of a topology. A failed question is part of the result. */
    public static AdaptiveRouting ask(Fabric fabric, Topology topology, List<Node> switches) {
        return new AdaptiveRoutingReader(fabric).inTopology(topology, switches);
    }

    /** A sentence to show beside a route or a count of routes, if adaptive routing is on or could not be read. */
    public Optional<String> caveat() {
        if (!enabled.isEmpty()) {
            return Optional.of("Adaptive routing is on at " + Words.count(enabled.size(), "switch")
                    + ", so each route is one of many that packets may take");
        }
        return unknown.isEmpty()
                ? Optional.empty()
                : Optional.of("Whether adaptive routing is on could not be read from "
                        + Words.count(unknown.size(), "switch") + ", so packets may take other routes");
    }
}
