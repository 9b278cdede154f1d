package io.ibmad.internal.health.pattern;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Tiers;
import io.ibmad.topology.Topology;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds the switches that have fewer uplinks than the others of their tier and model. */
final class Uplinks {
    private record Kind(int tier, int vendorId, int deviceId, int portCount) {}

    private final Topology topology;
    private final Tiers tiers;
    private final Predicate<Port> covered;

    Uplinks(Topology topology, Predicate<Port> covered) {
        this.covered = covered;
        this.topology = topology;
        tiers = topology.tiers();
    }

    /** Returns how many switches had a majority to be compared with. */
    int report(Consumer<Finding> findings) {
        Map<Kind, List<Node>> kinds = topology.switches().stream()
                .sorted(Comparator.comparing(Node::shortName, HostList.ORDER))
                .collect(groupingBy(
                        node -> new Kind(tiers.of(node), node.vendorId(), node.deviceId(), node.portCount()),
                        LinkedHashMap::new,
                        toList()));
        int compared = 0;
        for (List<Node> peers : kinds.values()) {
            int usual = Majority.of(peers.stream().map(this::uplinks).toList()).orElse(0);
            List<Node> regular =
                    peers.stream().filter(node -> uplinks(node) == usual).toList();
            if (usual > 0 && regular.size() >= Majority.FEWEST) {
                List<Node> chosen = peers.stream()
                        .filter(peer -> covered.test(peer.port(0)))
                        .toList();
                compared += chosen.size();
                compare(chosen, regular, peers.size(), findings);
            }
        }
        return compared;
    }

    private void compare(List<Node> chosen, List<Node> regular, int peers, Consumer<Finding> findings) {
        int usual = uplinks(regular.getFirst());
        long usualLoad = regular.stream().mapToLong(this::downlinks).sorted().toArray()[regular.size() / 2];
        int[] uses = new int[regular.getFirst().portCount() + 1];
        regular.forEach(node -> tiers.uplinks(node).forEach(port -> uses[port.number()]++));
        for (Node node : chosen) {
            int found = uplinks(node);
            // A port whose peer is unknown may be an uplink, and so may one to a switch that was taken for a leaf.
            long doubtful = node.ports().stream().filter(this::mayBeUplink).count();
            // A switch with far fewer uplinks and as few links below, such as one for service hosts, is meant to be so.
            boolean builtSmaller = 4 * found < 3 * usual && downlinks(node) * usual <= usualLoad * found;
            List<Port> usualPorts = node.ports().stream()
                    .filter(port -> Majority.isClear(uses[port.number()], regular.size()))
                    .toList();
            // The usual ports say nothing of a switch that has its uplinks at others.
            List<Port> empty = usualPorts.containsAll(tiers.uplinks(node))
                    ? usualPorts.stream().filter(port -> !port.isUp()).toList()
                    : List.of();
            // Tiers above the leaves are less certain, so there the usual ports must be empty too.
            if (found + doubtful < usual && !builtSmaller && (tiers.of(node) == 1 || empty.size() >= usual - found)) {
                findings.accept(new Finding(
                        Problem.MISSING_UPLINKS,
                        Severity.WARNING,
                        "Switch " + place(node.port(0)) + " has " + found + " of " + count(usual, "uplink"),
                        empty.size() == usual - found ? empty : List.of(node.port(0)),
                        List.of(regular.size() + " of the " + peers + " switches of its tier and model have " + usual),
                        "Look for a cable that is pulled, dead or disabled."));
            }
        }
    }

    private int uplinks(Node node) {
        return tiers.uplinks(node).size();
    }

    private long downlinks(Node node) {
        return node.ports().stream()
                .flatMap(port -> port.peer().map(Port::node).stream())
                .filter(peer -> tiers.of(peer) < tiers.of(node) && !peer.isAggregationNode())
                .count();
    }

    private boolean mayBeUplink(Port port) {
        return port.isPeerUnknown()
                || port.isStateUnknown()
                || port.peer()
                        .filter(peer -> tiers.of(peer.node()) == tiers.of(port.node()))
                        .isPresent();
    }
}
