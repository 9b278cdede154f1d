package io.ibmad.report;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.ibmad.topology.HostList;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Finds the switches that are alike: the leaves of one pod, and further up those that serve the same groups below. */
final class SwitchGroups {
    /** A group needs about this share of the picture's width for its title. */
    private static final int MOST_IN_A_TIER = 8;

    private SwitchGroups() {}

    /** The groups of each tier, from the leaves up. */
    static List<List<List<Node>>> of(Topology topology) {
        List<List<List<Node>>> tiers = new ArrayList<>();
        for (List<Node> tier : topology.tiers().all()) {
            Function<Node, ?> likeness = tiers.isEmpty() ? pods(topology) : groupsServed(tier, tiers.getLast());
            tiers.add(fewEnough(List.copyOf(tier.stream()
                    .collect(groupingBy(likeness, LinkedHashMap::new, toList()))
                    .values())));
        }
        return tiers;
    }

    static Stream<Node> neighbours(Node node) {
        return node.ports().stream()
                .flatMap(port -> port.peer().stream())
                .map(Port::node)
                .filter(Node::isSwitch);
    }

    /** A pod is what hangs together within the two lowest tiers. Gives one switch of each switch's pod. */
    private static Function<Node, ?> pods(Topology topology) {
        Map<Node, Node> pods = new HashMap<>();
        for (Node leaf : topology.tiers().all().getFirst()) {
            Deque<Node> open = new ArrayDeque<>(List.of(leaf));
            while (!open.isEmpty()) {
                Node node = open.pop();
                if (topology.tiers().of(node) <= 2 && pods.putIfAbsent(node, leaf) == null) {
                    neighbours(node).forEach(open::push);
                }
            }
        }
        return node -> pods.getOrDefault(node, node);
    }

    /** A switch that lacks some cables counts with the many that have them. A group is given as its first switch. */
    private static Function<Node, ?> groupsServed(List<Node> tier, List<List<Node>> below) {
        Map<Node, Node> firstOfGroup = new HashMap<>();
        below.forEach(group -> group.forEach(node -> firstOfGroup.put(node, group.getFirst())));
        Function<Node, Set<Node>> served = node -> neighbours(node)
                .filter(firstOfGroup::containsKey)
                .map(firstOfGroup::get)
                .collect(toSet());
        Map<Set<Node>, Long> counts = tier.stream().collect(groupingBy(served, LinkedHashMap::new, counting()));
        return served.andThen(own -> counts.entrySet().stream()
                .filter(other -> other.getKey().containsAll(own))
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey());
    }

    /** Joins neighbouring groups in equal runs, and orders the switches of each by name. */
    private static List<List<Node>> fewEnough(List<List<Node>> groups) {
        return groups.stream()
                .gather(Gatherers.windowFixed(Math.ceilDiv(groups.size(), MOST_IN_A_TIER)))
                .map(run -> run.stream()
                        .flatMap(List::stream)
                        .sorted(comparing(Node::shortName, HostList.ORDER))
                        .toList())
                .toList();
    }
}
