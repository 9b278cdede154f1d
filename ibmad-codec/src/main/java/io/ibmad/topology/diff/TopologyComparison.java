package io.ibmad.topology.diff;

import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One comparison of two topologies: first their nodes, then the cables between the nodes that both have. */
final class TopologyComparison {
    private final Topology expected;
    private final Topology actual;
    private final NodeMatching matching;
    private final List<Difference> differences = new ArrayList<>();
    private final Set<Link> missing = new LinkedHashSet<>();
    private final Set<Link> added = new LinkedHashSet<>();

    TopologyComparison(Topology expected, Topology actual) {
        this.expected = expected;
        this.actual = actual;
        matching = new NodeMatching(expected, actual);
    }

    List<Difference> differences() {
        unmatched(expected)
                .forEach((node, behind) -> differences.add(
                        neighbours(node).anyMatch(this::isInDoubt)
                                ? new Difference.NodeSilent(node, behind)
                                : new Difference.NodeMissing(node, behind)));
        unmatched(actual).forEach((node, behind) -> {
            if (neighbours(node).noneMatch(this::isInDoubt)) {
                differences.add(new Difference.NodeAdded(node, behind));
            }
        });
        differences.addAll(matching.replacements());
        compareCables();
        findMoves();
        for (Link link : missing) {
            differences.add(
                    isInDoubt(link.first()) || isInDoubt(link.second())
                            ? new Difference.CableSilent(link)
                            : new Difference.CableMissing(link));
        }
        added.stream()
                .filter(link -> !isInDoubt(link.first()) && !isInDoubt(link.second()))
                .forEach(link -> differences.add(new Difference.CableAdded(link)));
        return List.copyOf(differences);
    }

    /**
     * The nodes that only this topology has, grouped under those that are cabled to a node of both. An aggregation node
     * is left out: it has no cable, and comes and goes as SHARP is switched on and off.
     */
    private Map<Node, List<Node>> unmatched(Topology topology) {
        List<Node> alone = topology.nodes().stream()
                .filter(node -> !matching.isMatched(node) && !node.isAggregationNode())
                .toList();
        Set<Node> unassigned = new HashSet<>(alone);
        Map<Node, List<Node>> groups = new LinkedHashMap<>();
        List<Node> atTheEdge = alone.stream()
                .filter(node -> neighbours(node).anyMatch(peer -> matching.isMatched(peer.node())))
                .toList();
        atTheEdge.forEach(unassigned::remove);
        atTheEdge.forEach(node -> groups.put(node, takeBehind(node, unassigned)));
        for (Node island : alone) {
            if (unassigned.remove(island)) {
                groups.put(island, takeBehind(island, unassigned));
            }
        }
        return groups;
    }

    private static List<Node> takeBehind(Node front, Set<Node> unassigned) {
        List<Node> behind = new ArrayList<>();
        Queue<Node> pending = new ArrayDeque<>(List.of(front));
        for (Node node; (node = pending.poll()) != null; ) {
            for (Port peer : neighbours(node).toList()) {
                if (unassigned.remove(peer.node())) {
                    behind.add(peer.node());
                    pending.add(peer.node());
                }
            }
        }
        return behind;
    }

    private void compareCables() {
        actual.links().stream().filter(this::joinsMatchedNodes).forEach(added::add);
        for (Link link : expected.links()) {
            Optional<Port> first = matching.counterpart(link.first());
            Optional<Port> peer = first.flatMap(Port::peer);
            if (peer.isPresent()
                    && peer.get() == matching.counterpart(link.second()).orElse(null)) {
                Link same = first.flatMap(Port::link).orElseThrow();
                added.remove(same);
                compareRates(link, same);
            } else if (joinsMatchedNodes(link)) {
                missing.add(link);
            }
        }
    }

    private void compareRates(Link was, Link is) {
        if (was.width().isPresent()
                && is.width().isPresent()
                && is.width().get().compareTo(was.width().get()) < 0) {
            differences.add(new Difference.LinkNarrower(was, is));
        }
        if (was.speed().isPresent()
                && is.speed().isPresent()
                && is.speed().get().compareTo(was.speed().get()) < 0) {
            differences.add(new Difference.LinkSlower(was, is));
        }
    }

    /** A link's second end is its host, if it has one. That end is tried first, so that a moved cable follows its host. */
    private void findMoves() {
        pairOff(link -> matching.counterpart(link.second()).flatMap(Port::link));
        pairOff(link -> matching.counterpart(link.first()).flatMap(Port::link));
        Map<List<Node>, Queue<Link>> byNodes = new HashMap<>();
        for (Link link : added) {
            byNodes.computeIfAbsent(nodesOf(link.first(), link.second()), _ -> new ArrayDeque<>())
                    .add(link);
        }
        pairOff(link -> matching.counterpart(link.first())
                .flatMap(first -> matching.counterpart(link.second()).map(second -> nodesOf(first, second)))
                .map(byNodes::get)
                .map(Queue::poll));
    }

    private void pairOff(Function<Link, Optional<Link>> successor) {
        for (Link was : List.copyOf(missing)) {
            Link is = successor.apply(was).orElse(null);
            if (is != null && added.remove(is)) {
                missing.remove(was);
                differences.add(new Difference.CableMoved(was, is));
                compareRates(was, is);
            }
        }
    }

    /** Whether the other topology cannot tell what this port leads to. */
    private boolean isInDoubt(Port port) {
        return matching.counterpart(port)
                .filter(other -> other.isPeerUnknown() || other.isStateUnknown())
                .isPresent();
    }

    private boolean joinsMatchedNodes(Link link) {
        return matching.isMatched(link.first().node())
                && matching.isMatched(link.second().node());
    }

    private static List<Node> nodesOf(Port a, Port b) {
        return a.node().index() <= b.node().index() ? List.of(a.node(), b.node()) : List.of(b.node(), a.node());
    }

    private static Stream<Port> neighbours(Node node) {
        return node.ports().stream().flatMap(port -> port.peer().stream());
    }
}
