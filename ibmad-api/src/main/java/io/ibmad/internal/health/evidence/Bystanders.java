package io.ibmad.internal.health.evidence;

import io.ibmad.Fabric;
import io.ibmad.internal.health.pattern.LikeHosts;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the gaps in a topology that are only other hosts, and so mean nothing to a job on the chosen ones. */
final class Bystanders {
    private Bystanders() {}

    /**
     * The ports of those gaps. A switch that is not fully seen is never among them, since it may hide a whole rail.
     *
     * @param hosts they must have all their adapters, or a silent one could be theirs
     */
    static Set<Port> find(Fabric fabric, Topology topology, Set<String> hosts) {
        if (topology.gaps().isEmpty() || !LikeHosts.haveAllTheirAdapters(topology, hosts)) {
            return Set.of();
        }
        List<Port> blind = topology.ports().stream().filter(Port::isPeerUnknown).toList();
        Set<Port> routedToHosts = SilentPeers.toHosts(fabric, topology, blind);
        Stream<Port> toSilentHosts = blind.stream()
                .filter(port -> routedToHosts.contains(port) || isIdlePortOfALeaf(topology, port))
                .filter(port -> hasNamedHost(port.node()));
        Stream<Port> ofHalfReadHosts = topology.gaps().stream()
                .filter(Gap.Unanswered.class::isInstance)
                .flatMap(gap -> topology.port(gap.port()).stream())
                .filter(port -> port.isHost()
                        && port.node().hostName().filter(hosts::contains).isEmpty())
                .filter(port ->
                        port.peer().filter(peer -> hasNamedHost(peer.node())).isPresent());
        return Stream.concat(toSilentHosts, ofHalfReadHosts).collect(Collectors.toUnmodifiableSet());
    }

    /** A host that hangs as it boots has no LID to be known by. Its link is not Active either, so it carries nothing. */
    private static boolean isIdlePortOfALeaf(Topology topology, Port port) {
        return port.linkStatus().filter(link -> !link.state().isActive()).isPresent()
                && !topology.tiers().uplinks(port.node()).isEmpty();
    }

    /** If all adapters of a rail are silent, no host is seen to have one, and so none seems to lack it. */
    private static boolean hasNamedHost(Node leaf) {
        return leaf.ports().stream()
                .flatMap(port -> port.peer().stream())
                .anyMatch(peer -> peer.node().hostName().isPresent());
    }
}
