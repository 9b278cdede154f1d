package io.ibmad.internal.health.pattern;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ibmad.internal.health.Ports;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Tiers;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Switches of one tier that are cabled to the same switches of the next tier up or down, as a pod's leaves are to its spines. */
record Siblings(Tiers tiers, Set<Node> switches, Set<Node> neighbours) {
    /** Fewer ports than this may well be down at each leaf because hosts are off. */
    private static final int FEWEST_PARALLEL_CABLES = 4;

    /** Each two groups that are cabled together, seen from below and from above. */
    static List<Siblings> all(Topology topology) {
        Tiers tiers = topology.tiers();
        Set<Node> seen = new HashSet<>();
        List<Siblings> all = new ArrayList<>();
        for (Node start : topology.switches()) {
            if (seen.add(start)) {
                Set<Node> lower = new LinkedHashSet<>(List.of(start));
                Set<Node> upper = new LinkedHashSet<>();
                for (List<Node> added = List.of(start); !added.isEmpty(); ) {
                    added = addPeers(addPeers(added, tiers, 1, upper), tiers, -1, lower);
                }
                seen.addAll(lower);
                all.addAll(List.of(new Siblings(tiers, lower, upper), new Siblings(tiers, upper, lower)));
            }
        }
        all.removeIf(group -> group.neighbours.isEmpty());
        return all;
    }

    /** Adds the peers that lie this many tiers above the nodes to a set, and returns those that are new to it. */
    private static List<Node> addPeers(List<Node> nodes, Tiers tiers, int step, Set<Node> set) {
        List<Node> added = new ArrayList<>();
        for (Node node : nodes) {
            for (Port port : node.ports()) {
                port.peer()
                        .map(Port::node)
                        .filter(peer -> tiers.of(peer) == tiers.of(node) + step && set.add(peer))
                        .ifPresent(added::add);
            }
        }
        return added;
    }

    Stream<Port> ports() {
        return switches.stream().flatMap(node -> node.ports().stream());
    }

    int tierOfNeighbours() {
        return tiers.of(neighbours.iterator().next());
    }

    /** Groups ports by number, and keeps the numbers that most of the switches have among them. */
    List<List<Port>> atCommonNumbers(Stream<Port> ports) {
        return ports.collect(groupingBy(Port::number, TreeMap::new, toList())).values().stream()
                .filter(same -> areMost(same.size()))
                .toList();
    }

    /** Of down ports that have had a link, those that seem to have led to a neighbour, and not to hosts that are off. */
    List<Port> portsToALostNeighbour(Set<Port> dead) {
        if (ports().noneMatch(dead::contains)) {
            return List.of();
        }
        // A number that is still in use at some switch tells what it is for: hosts, or a neighbour that is not off.
        Set<Integer> inUse = ports().filter(port -> isTrunk(port) || leadsToHost(port))
                .map(Port::number)
                .collect(Collectors.toSet());
        Function<Stream<Port>, Stream<Port>> common =
                ports -> atCommonNumbers(ports.filter(port -> !inUse.contains(port.number()))).stream()
                        .flatMap(List::stream);
        // The common numbers come first, since they leave out the odd host that is off.
        return Stream.of(
                        wholeBundles(common.apply(ports().filter(dead::contains))),
                        wholeBundles(ports().filter(dead::contains)),
                        common.apply(switches.stream().flatMap(node -> besideTrunks(node, dead)))
                                .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The dead ports of the switches that have exactly as many as they have cables to each neighbour, if most do. */
    private List<Port> wholeBundles(Stream<Port> dead) {
        long parallel = Majority.of(ports().filter(this::isTrunk)
                        .collect(groupingBy(
                                port -> List.of(
                                        port.node(), port.peer().orElseThrow().node()),
                                counting()))
                        .values())
                .orElse(0L);
        List<List<Port>> bundles = dead.collect(groupingBy(Port::node, LinkedHashMap::new, toList())).values().stream()
                .filter(bundle -> bundle.size() == parallel)
                .toList();
        // Above the leaves there are few hosts to be off, so even one or two switches can tell.
        boolean areEnough = tiers.of(switches.iterator().next()) > 1
                ? Majority.isClear(bundles.size(), switches.size())
                : areMost(bundles.size());
        return parallel >= FEWEST_PARALLEL_CABLES && areEnough && !areRails()
                ? bundles.stream().flatMap(List::stream).toList()
                : List.of();
    }

    /** Whether one host is cabled to most of the switches, so that they all lose a link when it is off. */
    private boolean areRails() {
        Map<String, Set<Node>> leavesOfHost = new HashMap<>();
        ports().forEach(port -> port.peer()
                .flatMap(peer -> peer.node().hostName())
                .ifPresent(host ->
                        leavesOfHost.computeIfAbsent(host, _ -> new HashSet<>()).add(port.node())));
        return leavesOfHost.values().stream().anyMatch(leaves -> areMost(leaves.size()));
    }

    /** The dead ports of a switch that only down ports part from one of its cables to a neighbour. */
    private Stream<Port> besideTrunks(Node node, Set<Port> dead) {
        long hosts = node.ports().stream().filter(Siblings::leadsToHost).count();
        if (hosts == 0 && tiers.of(node) == 1) {
            // At a leaf whose hosts are all off, nothing shows which ports are theirs.
            return Stream.empty();
        }
        Set<Port> found = new LinkedHashSet<>();
        for (List<Port> ports : List.of(node.ports(), node.ports().reversed())) {
            for (int i = 0; i < ports.size(); i++) {
                List<Port> after = ports.subList(i + 1, ports.size());
                List<Port> row = isTrunk(ports.get(i))
                        ? after.stream().takeWhile(Ports::isDown).toList()
                        : List.of();
                List<Port> adjoining = row.stream().takeWhile(dead::contains).toList();
                if (row.size() == after.size() || !leadsToHost(after.get(row.size()))) {
                    row.stream().filter(dead::contains).forEach(found::add);
                } else if (adjoining.size() < row.size()
                        || hosts >= tiers.uplinks(node).size() + row.size()) {
                    // Ports that adjoin both may have been either, but few leaves are built with fewer hosts than
                    // uplinks.
                    found.addAll(adjoining);
                }
            }
        }
        return found.stream();
    }

    private boolean areMost(int count) {
        return count >= Majority.FEWEST && Majority.isClear(count, switches.size());
    }

    private boolean isTrunk(Port port) {
        return port.peer().map(Port::node).filter(neighbours::contains).isPresent();
    }

    private static boolean leadsToHost(Port port) {
        return port.peer().filter(Port::isHost).isPresent();
    }
}
