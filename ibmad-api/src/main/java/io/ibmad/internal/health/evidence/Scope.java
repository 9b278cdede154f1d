package io.ibmad.internal.health.evidence;

import io.ibmad.health.check.Finding;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a fabric that one run checks.
 *
 * @param covers whether a port is in it. Port 0 stands for its switch.
 * @param bystanders the ports whose gaps in the topology cannot hide any of it
 */
public record Scope(Predicate<Port> covers, Set<Port> bystanders) {
    /** The whole fabric. */
    public static final Scope ALL = new Scope(_ -> true, Set.of());

    /** The local port and its cable. */
    public static Scope firstCable(Topology topology) {
        return of(
                topology.origin().stream().flatMap(port -> Stream.concat(Stream.of(port), port.peer().stream())),
                Set.of());
    }

    /** These cables and their nodes. A port of such a node whose peer is unknown counts too, since it may be on the way. */
    static Scope of(List<Link> links, Set<Port> bystanders) {
        List<Port> ends = links.stream()
                .flatMap(link -> Stream.of(link.first(), link.second()))
                .toList();
        Stream<Port> blind = ends.stream()
                .map(Port::node)
                .distinct()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.isPeerUnknown() && !bystanders.contains(port));
        return of(Stream.concat(ends.stream(), blind), bystanders);
    }

    private static Scope of(Stream<Port> ports, Set<Port> bystanders) {
        return new Scope(
                ports.flatMap(port -> Stream.of(port, port.endPort())).collect(Collectors.toSet())::contains,
                bystanders);
    }

    /** The gaps that may hide a part of the scope. */
    List<Gap> gapsIn(Topology topology) {
        return topology.gaps().stream()
                .filter(gap ->
                        topology.port(gap.port()).filter(bystanders::contains).isEmpty())
                .toList();
    }

    /** Whether a finding is at a port of the scope, or about the fabric as a whole. */
    public boolean concerns(Finding finding) {
        return finding.ports().isEmpty() || finding.ports().stream().anyMatch(covers);
    }
}
