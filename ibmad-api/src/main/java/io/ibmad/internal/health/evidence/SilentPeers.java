package io.ibmad.internal.health.evidence;

import static java.util.stream.Collectors.toSet;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.internal.survey.Probes;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.TableSweep;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Guesses which ports lead to the same silent node. The node will not say, but its neighbours' forwarding tables do: a
 * port that leads to a host carries only that host's LIDs, and no other silent port carries them. The ports that lead
 * to one switch all carry its LID, or those of the hosts behind it.
 */
final class SilentPeers {
    private SilentPeers() {}

    /** A group for each port that leads to a host, and for each switch. */
    static List<List<Port>> group(Fabric fabric, Topology topology, List<Port> blind) {
        Map<Port, List<Lid>> carried = blind.size() > 1 ? lidsLeaving(fabric, topology, blind) : Map.of();
        List<List<Port>> groups = new ArrayList<>();
        Set<Port> toHosts = toHosts(topology, carried);
        List<Port> rest = blind.stream().filter(port -> !toHosts.contains(port)).toList();
        if (!rest.isEmpty()) {
            groups.addAll(switches(fabric, topology, rest, carried, lidsOfANode(topology)));
        }
        blind.stream().filter(toHosts::contains).forEach(port -> groups.add(List.of(port)));
        return groups;
    }

    /** Those of the ports that lead to a host. */
    static Set<Port> toHosts(Fabric fabric, Topology topology, List<Port> blind) {
        return toHosts(topology, lidsLeaving(fabric, topology, blind));
    }

    private static Set<Port> toHosts(Topology topology, Map<Port, List<Lid>> carried) {
        Map<Lid, Integer> carriers = new HashMap<>();
        carried.values().forEach(lids -> lids.forEach(lid -> carriers.merge(lid, 1, Integer::sum)));
        Predicate<Lid> isOwn =
                lid -> carriers.getOrDefault(lid, 0) == 1 && topology.port(lid).isEmpty();
        return carried.entrySet().stream()
                .filter(port -> port.getValue().size() == lidsOfANode(topology)
                        && port.getValue().stream().allMatch(isOwn))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    private static int lidsOfANode(Topology topology) {
        return 1 << topology.origin().map(Port::lmc).orElse(0);
    }

    /** The ports of each switch or, if the tables leave a doubt, all of them together. */
    private static List<List<Port>> switches(
            Fabric fabric, Topology topology, List<Port> ports, Map<Port, List<Lid>> carried, int lidsOfANode) {
        List<Region> regions = regions(topology, ports, carried);
        if (regions.size() == 1) {
            return List.of(ports);
        }
        // A switch that hangs still forwards, so the hosts behind it answer at their LIDs, and only its own is silent.
        Set<Lid> silent = new Probes(Surveyor.of(fabric))
                .silentLids(regions.stream()
                        .flatMap(region -> region.lids().stream())
                        .toList());
        List<Region> switches = new ArrayList<>();
        List<Region> parallel = new ArrayList<>();
        for (Region region : regions) {
            long own = region.lids().stream().filter(silent::contains).count();
            (own >= 1 && own <= lidsOfANode ? switches : parallel).add(region);
        }
        // Of several cables between two switches, only one carries the far switch's own LID.
        for (Region region : parallel) {
            List<Region> beside =
                    switches.stream().filter(region::sharesANodeWith).toList();
            if (beside.size() != 1) {
                return List.of(ports);
            }
            beside.getFirst().absorb(region);
        }
        return switches.stream()
                .map(region -> ports.stream().filter(region.ports()::contains).toList())
                .toList();
    }

    private static List<Region> regions(Topology topology, List<Port> ports, Map<Port, List<Lid>> carried) {
        List<Region> regions = new ArrayList<>();
        for (Port port : ports) {
            Set<Lid> lids = new HashSet<>(carried.getOrDefault(port, List.of()));
            lids.removeIf(lid -> topology.port(lid).isPresent());
            Region joined = new Region(new HashSet<>(Set.of(port)), new HashSet<>(lids));
            for (Iterator<Region> others = regions.iterator(); others.hasNext(); ) {
                Region other = others.next();
                if (!Collections.disjoint(other.lids(), lids)) {
                    joined.absorb(other);
                    others.remove();
                }
            }
            regions.add(joined);
        }
        return regions;
    }

    /** Ports that lead to the same undiscovered LIDs. */
    private record Region(Set<Port> ports, Set<Lid> lids) {
        void absorb(Region other) {
            ports.addAll(other.ports);
            lids.addAll(other.lids);
        }

        boolean sharesANodeWith(Region other) {
            return ports.stream().flatMap(port -> port.node().ports().stream()).anyMatch(other.ports::contains);
        }
    }

    private static Map<Port, List<Lid>> lidsLeaving(Fabric fabric, Topology topology, List<Port> ports) {
        Set<Port> blind = Set.copyOf(ports);
        List<Node> switches =
                ports.stream().map(Port::node).filter(Node::isSwitch).distinct().toList();
        TableSweep read = new TableReader(fabric).unicast(topology, switches);
        Map<Port, List<Lid>> carried = new HashMap<>();
        // Without all tables, no LID is known to leave by one port alone.
        for (Node node : read.missed().isEmpty() ? switches : List.<Node>of()) {
            UnicastTable table = read.tables().unicast(node.guid()).orElseThrow();
            for (int value = 1; value <= table.top().value(); value++) {
                Lid lid = new Lid(value);
                int exit = table.exitPort(value);
                if (exit >= 1 && exit <= node.portCount() && blind.contains(node.port(exit))) {
                    carried.computeIfAbsent(node.port(exit), _ -> new ArrayList<>())
                            .add(lid);
                }
            }
        }
        return carried;
    }
}
