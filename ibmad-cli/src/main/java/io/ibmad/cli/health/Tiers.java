package io.ibmad.cli.health;

import static java.util.Comparator.comparing;

import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Sorts switches into tiers, from the leaves up, and hosts under their switches. */
final class Tiers {
    private static final Comparator<Node> BY_NAME = comparing(Node::name).thenComparing(Node::guid);

    private Tiers() {}

    /** Each tier is ordered so that switches with the same neighbours, such as those of a pod, stand together. */
    static List<List<Node>> of(Topology topology) {
        List<List<Node>> tiers = new ArrayList<>();
        Set<Node> placed = new HashSet<>();
        List<Node> tier = leaves(topology);
        while (!tier.isEmpty()) {
            placed.addAll(tier);
            tiers.add(tier);
            tier = tier.stream()
                    .flatMap(Tiers::neighbours)
                    .filter(node -> !placed.contains(node))
                    .distinct()
                    .toList();
        }
        Map<Node, Integer> rank = new HashMap<>();
        topology.switches().stream().sorted(BY_NAME).forEach(node -> rank.put(node, rank.size()));
        Map<Node, Integer> reference = rank;
        for (int level = 0; level < tiers.size(); level++) {
            Map<Node, Integer> firstNeighbour = new HashMap<>();
            for (Node node : tiers.get(level)) {
                firstNeighbour.put(node, lowest(node, reference));
            }
            List<Node> sorted = tiers.get(level).stream()
                    .sorted(Comparator.<Node>comparingInt(node -> firstNeighbour.getOrDefault(node, 0))
                            .thenComparing(BY_NAME))
                    .toList();
            tiers.set(level, sorted);
            reference = new HashMap<>();
            for (Node node : sorted) {
                reference.put(node, reference.size());
            }
        }
        return tiers;
    }

    /** The ports of a switch that lead to a host, or to a node that is not known. */
    static List<Port> hostPorts(Node node) {
        return node.ports().stream()
                .filter(port -> port.peer().map(Port::isHost).orElse(port.isUp()))
                .toList();
    }

    /** A spine with a few hosts of its own, such as the subnet manager's, is no leaf. */
    private static List<Node> leaves(Topology topology) {
        Map<Node, Long> hosts = new HashMap<>();
        topology.switches().forEach(node -> hosts.put(node, hostCount(node)));
        List<Node> leaves = topology.switches().stream()
                .filter(node -> hostCount(node) > 0
                        && neighbours(node)
                                .allMatch(peer -> hosts.getOrDefault(peer, 0L) < 2 * hosts.getOrDefault(node, 0L)))
                .toList();
        return leaves.isEmpty() ? topology.switches() : leaves;
    }

    private static long hostCount(Node node) {
        return hostPorts(node).stream().filter(port -> port.peer().isPresent()).count();
    }

    private static int lowest(Node node, Map<Node, Integer> order) {
        return neighbours(node)
                .mapToInt(peer -> order.getOrDefault(peer, Integer.MAX_VALUE))
                .min()
                .orElse(0);
    }

    private static Stream<Node> neighbours(Node node) {
        return node.ports().stream()
                .flatMap(port -> port.peer().stream())
                .map(Port::node)
                .filter(Node::isSwitch);
    }
}
