package io.ibmad.internal.routing;

import io.ibmad.Fabric;
import io.ibmad.failure.IbmadException;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.routing.AdaptiveRouting;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One search for {@link UsedLinks}. */
final class UsedLinksSearch {
    private final Fabric fabric;
    private final Topology topology;
    private final Collection<Port> endPorts;
    private final List<Node> leaves;

    UsedLinksSearch(Fabric fabric, Topology topology, Collection<Port> endPorts) {
        this.fabric = fabric;
        this.topology = topology;
        this.endPorts = endPorts;
        leaves = endPorts.stream()
                .flatMap(port -> nextSwitch(port).stream())
                .distinct()
                .toList();
    }

    UsedLinks run() {
        Set<Link> shortest = shortestPaths();
        List<Node> onTheWay = shortest.stream()
                .flatMap(link -> Stream.of(link.first().node(), link.second().node()))
                .distinct()
                .toList();
        boolean adaptive =
                AdaptiveRouting.ask(fabric, topology, onTheWay).caveat().isPresent();
        List<IbmadException> missed = new ArrayList<>();
        Set<Link> used = new HashSet<>(adaptive || shortest.isEmpty() ? shortest : followTables(missed));
        if (!missed.isEmpty()) {
            used.addAll(shortest);
        }
        endPorts.forEach(port -> port.link().ifPresent(used::add));
        return new UsedLinks(topology.links().stream().filter(used::contains).toList(), adaptive, missed);
    }

    /**
     * Walks towards each leaf from all the others, along every cable that leads one hop nearer. Leaves with the same
     * neighbours, as in a pod, are equally far from all else, so one walk serves them all.
     */
    private Set<Link> shortestPaths() {
        List<Node> switches = topology.switches();
        int[][] next = switches.stream()
                .map(node -> node.ports().stream()
                        .mapToInt(port -> nextSwitch(port).map(Node::index).orElse(-1))
                        .toArray())
                .toArray(int[][]::new);
        BitSet exits = new BitSet();
        Map<Set<Node>, List<Node>> pods = leaves.stream()
                .collect(Collectors.groupingBy(leaf ->
                        trunks(leaf).flatMap(port -> nextSwitch(port).stream()).collect(Collectors.toSet())));
        for (List<Node> pod : pods.values()) {
            if (pod.size() > 1) {
                pod.stream().flatMap(UsedLinksSearch::trunks).forEach(port -> exits.set(port.index()));
            }
            int[] hops = new int[next.length];
            int[] byDistance = breadthFirst(pod, next, hops);
            BitSet carries = new BitSet(next.length);
            leaves.forEach(leaf -> carries.set(leaf.index()));
            for (int i = byDistance.length - 1; i >= pod.size(); i--) {
                int at = byDistance[i];
                for (int exit = 0; exit < next[at].length && carries.get(at); exit++) {
                    if (next[at][exit] >= 0 && hops[next[at][exit]] == hops[at] - 1) {
                        carries.set(next[at][exit]);
                        exits.set(switches.get(at).port(exit + 1).index());
                    }
                }
            }
        }
        return exits.stream()
                .mapToObj(index -> topology.ports().get(index).link().orElseThrow())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Fills in the hops from the start, and returns the switches that can be reached, nearest first. */
    private static int[] breadthFirst(List<Node> start, int[][] next, int[] hops) {
        Arrays.fill(hops, -1);
        int[] queue = new int[next.length];
        int reached = 0;
        for (Node node : start) {
            hops[node.index()] = 0;
            queue[reached++] = node.index();
        }
        for (int i = 0; i < reached; i++) {
            for (int neighbour : next[queue[i]]) {
                if (neighbour >= 0 && hops[neighbour] < 0) {
                    hops[neighbour] = hops[queue[i]] + 1;
                    queue[reached++] = neighbour;
                }
            }
        }
        return Arrays.copyOf(queue, reached);
    }

    /** Sends the ports' LIDs from their leaves a hop at a time, and reads the table of each switch that they reach. */
    private Set<Link> followTables(List<IbmadException> missed) {
        BitSet destinations = new BitSet();
        endPorts.forEach(port -> port.lids().stream().forEach(lid -> destinations.set(lid.value())));
        Map<Node, BitSet> arriving = new LinkedHashMap<>();
        leaves.forEach(leaf -> arriving.put(leaf, (BitSet) destinations.clone()));
        Map<Node, BitSet> forwarded = new HashMap<>();
        Map<Node, UnicastTable> tables = new HashMap<>();
        Set<Link> used = new HashSet<>();
        while (!arriving.isEmpty()) {
            Map<Node, BitSet> hop = new LinkedHashMap<>(arriving);
            arriving.clear();
            List<Node> unread = hop.keySet().stream()
                    .filter(node -> !forwarded.containsKey(node))
                    .toList();
            TableSweep sweep = new TableReader(fabric).unicast(topology, unread);
            missed.addAll(sweep.missed().values());
            unread.forEach(node -> sweep.tables().unicast(node.guid()).ifPresent(table -> tables.put(node, table)));
            hop.forEach((node, lids) -> {
                BitSet done = forwarded.computeIfAbsent(node, _ -> new BitSet());
                lids.andNot(done);
                done.or(lids);
                UnicastTable table = tables.get(node);
                for (int lid = lids.nextSetBit(0); lid >= 0 && table != null; lid = lids.nextSetBit(lid + 1)) {
                    int exit = table.exitPort(lid);
                    if (exit >= 1 && exit <= node.portCount()) {
                        int sent = lid;
                        node.port(exit).link().ifPresent(used::add);
                        nextSwitch(node.port(exit))
                                .ifPresent(peer -> arriving.computeIfAbsent(peer, _ -> new BitSet())
                                        .set(sent));
                    }
                }
            });
        }
        return used;
    }

    private static Stream<Port> trunks(Node node) {
        return node.ports().stream()
                .filter(port ->
                        nextSwitch(port).filter(peer -> !peer.equals(node)).isPresent());
    }

    private static Optional<Node> nextSwitch(Port port) {
        return port.peer().map(Port::node).filter(Node::isSwitch);
    }
}
