package io.ibmad.topology;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The switches of a {@link Topology} by their distance from the hosts: leaves are tier 1, their spines tier 2, and so
 * on. It follows from the cables alone, never from names.
 */
public final class Tiers {
    private static final Comparator<Node> BY_NAME =
            comparing(Node::shortName, HostList.ORDER).thenComparing(Node::guid);

    private final List<Node> switches;

    /** By node index, which for a switch is also its place in {@link #switches}. */
    private final List<Set<Node>> neighbours;

    private final int[] tierOf;
    private final List<List<Node>> tiers;

    Tiers(Topology topology) {
        switches = topology.switches();
        neighbours = switches.stream().map(Tiers::findNeighbours).toList();
        tierOf = new int[topology.nodes().size()];
        List<Node> leaves = new ArrayList<>(leavesWithHosts());
        climbFrom(leaves);
        leaves.addAll(switches.stream().filter(this::isCabledLikeALeaf).toList());
        Arrays.fill(tierOf, 0);
        climbFrom(leaves);
        climbFrom(switches.stream().filter(node -> of(node) == 0).toList());
        tiers = inDrawingOrder();
    }

    /** The tier of a switch, from 1; 0 for an end node. */
    public int of(Node node) {
        return tierOf[node.index()];
    }

    /** The switches of each tier, from the leaves up. Those with the same neighbours, as in a pod, stand together. */
    public List<List<Node>> all() {
        return tiers;
    }

    /** The ports of a node whose cables lead to a higher tier. */
    public List<Port> uplinks(Node node) {
        return node.ports().stream()
                .filter(port ->
                        port.peer().filter(peer -> of(peer.node()) > of(node)).isPresent())
                .toList();
    }

    /** A spine with a few hosts of its own, such as the subnet manager's, is no leaf. */
    private List<Node> leavesWithHosts() {
        long[] hosts = switches.stream()
                .mapToLong(node -> peers(node).filter(Port::isHost).count())
                .toArray();
        return switches.stream()
                .filter(node -> hosts[node.index()] > 0)
                .filter(node ->
                        neighbours(node).stream().allMatch(peer -> hosts[peer.index()] < 2 * hosts[node.index()]))
                .toList();
    }

    /** A leaf whose hosts are all off seems to lie above its spines, but it has no spine that another leaf lacks. */
    private boolean isCabledLikeALeaf(Node node) {
        return of(node) == 3
                && neighbours(neighbours(node).iterator().next()).stream()
                        .anyMatch(other -> of(other) == 1 && neighbours(other).containsAll(neighbours(node)));
    }

    private void climbFrom(List<Node> leaves) {
        List<Node> tier = leaves;
        for (int number = 1; !tier.isEmpty(); number++) {
            for (Node node : tier) {
                tierOf[node.index()] = number;
            }
            tier = tier.stream()
                    .flatMap(node -> neighbours(node).stream())
                    .filter(node -> of(node) == 0)
                    .distinct()
                    .toList();
        }
    }

    /** Leaves are ordered by the name of their first spine, and each higher tier by the tier below it. */
    private List<List<Node>> inDrawingOrder() {
        List<Node> byName = switches.stream().sorted(BY_NAME).toList();
        Map<Integer, List<Node>> byTier =
                byName.stream().collect(Collectors.groupingBy(this::of, TreeMap::new, Collectors.toList()));
        List<List<Node>> ordered = new ArrayList<>();
        for (List<Node> tier : byTier.values()) {
            Map<Node, Integer> firstNeighbour = new HashMap<>();
            for (Node guide : ordered.isEmpty() ? byName : ordered.getLast()) {
                int rank = firstNeighbour.size();
                neighbours(guide).forEach(node -> firstNeighbour.putIfAbsent(node, rank));
            }
            ordered.add(tier.stream()
                    .sorted(comparingInt(node -> firstNeighbour.getOrDefault(node, 0)))
                    .toList());
        }
        return List.copyOf(ordered);
    }

    private Set<Node> neighbours(Node node) {
        return neighbours.get(node.index());
    }

    private static Set<Node> findNeighbours(Node node) {
        return peers(node)
                .map(Port::node)
                .filter(peer -> peer.isSwitch() && peer != node)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Stream<Port> peers(Node node) {
        return node.ports().stream().flatMap(port -> port.peer().stream());
    }
}
