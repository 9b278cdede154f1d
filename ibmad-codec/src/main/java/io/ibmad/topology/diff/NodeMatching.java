package io.ibmad.topology.diff;

import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** Decides which actual node each expected one is: the one with its GUID, or else a new one in its place. */
final class NodeMatching {
    private final Map<Port, Port> counterparts = new HashMap<>();
    private final Set<Node> matched = new HashSet<>();
    private final List<Difference> replacements = new ArrayList<>();

    NodeMatching(Topology expected, Topology actual) {
        for (Node node : expected.nodes()) {
            actual.node(node.guid())
                    .filter(same -> same.type().equals(node.type()))
                    .ifPresent(same -> match(node, same));
        }
        // A ports report has no node GUIDs, and makes a node of each adapter port.
        for (Node node : expected.nodes()) {
            for (Port port : node.endPorts()) {
                port.guid()
                        .flatMap(actual::port)
                        .ifPresent(same -> same.planes().forEach(plane -> matchByPortGuid(port, plane)));
            }
        }
        findReplacements(expected);
    }

    /** Whether a node, of either topology, is also in the other. */
    boolean isMatched(Node node) {
        return matched.contains(node);
    }

    /** The same port in the other topology. */
    Optional<Port> counterpart(Port port) {
        return Optional.ofNullable(counterparts.get(port));
    }

    List<Difference> replacements() {
        return replacements;
    }

    private void matchByPortGuid(Port expected, Port actual) {
        boolean fromReport = isNamedAfterPort(expected) || isNamedAfterPort(actual);
        boolean known = counterparts.containsKey(expected);
        if (!fromReport || known || expected.number() != actual.number()) {
            return;
        }
        if (expected.node().isSwitch()) {
            if (!isMatched(expected.node()) && !isMatched(actual.node())) {
                match(expected.node(), actual.node());
            }
        } else {
            pair(expected, actual);
            Collections.addAll(matched, expected.node(), actual.node());
        }
    }

    private static boolean isNamedAfterPort(Port port) {
        return port.guid().equals(Optional.of(port.node().guid()));
    }

    private void match(Node expected, Node actual) {
        Collections.addAll(matched, expected, actual);
        for (int number = 1; number <= Math.min(expected.portCount(), actual.portCount()); number++) {
            pair(expected.port(number), actual.port(number));
        }
    }

    private void pair(Port expected, Port actual) {
        counterparts.put(expected, actual);
        counterparts.put(actual, expected);
    }

    private void findReplacements(Topology expected) {
        Queue<Node> candidates = new ArrayDeque<>(expected.nodes());
        for (Node node; (node = candidates.poll()) != null; ) {
            Node successor = isMatched(node) || node.isAggregationNode()
                    ? null
                    : successor(node).orElse(null);
            if (successor != null) {
                match(node, successor);
                replacements.add(new Difference.NodeReplaced(node, successor));
                node.ports().forEach(port -> port.peer().ifPresent(peer -> candidates.add(peer.node())));
            }
        }
    }

    /** The new node that at least half of the ports that led to a missing node now lead to. */
    private Optional<Node> successor(Node missing) {
        List<Port> places = missing.ports().stream()
                .flatMap(port -> port.peer().flatMap(this::counterpart).stream())
                .toList();
        Map<Node, Integer> votes = new LinkedHashMap<>();
        for (Port place : places) {
            place.peer()
                    .map(Port::node)
                    .filter(found -> !isMatched(found) && found.type().equals(missing.type()))
                    .ifPresent(found -> votes.merge(found, 1, Integer::sum));
        }
        return votes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(best -> 2 * best.getValue() >= places.size())
                .map(Map.Entry::getKey);
    }
}
