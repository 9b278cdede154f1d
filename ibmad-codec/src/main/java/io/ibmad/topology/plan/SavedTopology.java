package io.ibmad.topology.plan;

import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.plan.Deviation.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expects the whole fabric to be as it once was, by GUID. Each {@link Difference} is one deviation. */
public record SavedTopology(Topology topology) implements Expectation {
    @Override
    public List<Deviation> deviations(Topology actual) {
        return Difference.between(topology, actual).stream()
                .map(difference -> new Deviation(
                        kind(difference),
                        difference.toString(),
                        List.of(),
                        where(difference)
                                .flatMap(port -> actual.port(port.id()).stream())
                                .toList(),
                        List.of()))
                .toList();
    }

    @Override
    public Set<Port> cabledPorts(Topology actual) {
        return topology.ports().stream()
                .filter(Port::isUp)
                .flatMap(port -> actual.port(port.id()).stream())
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Kind kind(Difference difference) {
        return switch (difference) {
            case Difference.NodeMissing _ -> Kind.DEVICE_MISSING;
            case Difference.CableMissing _ -> Kind.CABLE_MISSING;
            case Difference.CableMoved _ -> Kind.MISCABLED;
            case Difference.NodeSilent _, Difference.CableSilent _ -> Kind.UNVERIFIED;
            default -> Kind.CHANGED;
        };
    }

    /** The ports concerned, of either topology. */
    private static Stream<Port> where(Difference difference) {
        return switch (difference) {
            case Difference.NodeMissing(Node node, List<Node> _) -> neighbours(node);
            case Difference.NodeSilent(Node node, List<Node> _) -> neighbours(node);
            case Difference.NodeAdded(Node node, List<Node> _) -> neighbours(node);
            case Difference.NodeReplaced(Node _, Node node) -> neighbours(node);
            case Difference.CableMissing(Link link) -> Stream.of(link.first(), link.second());
            case Difference.CableSilent(Link link) -> Stream.of(link.first(), link.second());
            case Difference.CableAdded(Link link) -> Stream.of(link.first());
            case Difference.CableMoved(Link _, Link link) -> Stream.of(link.first());
            case Difference.LinkNarrower(Link _, Link link) -> Stream.of(link.first());
            case Difference.LinkSlower(Link _, Link link) -> Stream.of(link.first());
        };
    }

    private static Stream<Port> neighbours(Node node) {
        return node.ports().stream().flatMap(port -> port.peer().stream());
    }
}
