package io.ibmad.internal.health;

import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.health.Evidence;
import io.ibmad.routing.TableReader;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Guesses which ports lead to the same silent node. The node will not say, but its neighbours' forwarding tables do: a
 * port that leads to a host carries only that host's LIDs, and no other silent port carries them.
 */
final class SilentPeers {
    private SilentPeers() {}

    /** A group for each port that leads to a host, and one for all the rest. */
    static List<List<Port>> group(Evidence evidence, Set<Port> blind) {
        Map<Port, List<Lid>> carried = blind.size() > 1 ? lidsLeaving(evidence, blind) : Map.of();
        Map<Lid, Integer> carriers = new HashMap<>();
        carried.values().forEach(lids -> lids.forEach(lid -> carriers.merge(lid, 1, Integer::sum)));
        Topology topology = evidence.topology();
        int lidsOfAHost = 1 << topology.origin().orElseThrow().lmc();
        List<List<Port>> groups = new ArrayList<>();
        List<Port> rest = new ArrayList<>();
        for (Port port : blind) {
            List<Lid> lids = carried.getOrDefault(port, List.of());
            if (lids.size() == lidsOfAHost
                    && lids.stream()
                            .allMatch(lid -> carriers.getOrDefault(lid, 0) == 1
                                    && topology.port(lid).isEmpty())) {
                groups.add(List.of(port));
            } else {
                rest.add(port);
            }
        }
        if (!rest.isEmpty()) {
            groups.addFirst(rest);
        }
        return groups;
    }

    private static Map<Port, List<Lid>> lidsLeaving(Evidence evidence, Set<Port> blind) {
        Map<Port, List<Lid>> carried = new HashMap<>();
        TableReader reader = new TableReader(evidence.fabric());
        for (Node node :
                blind.stream().map(Port::node).filter(Node::isSwitch).distinct().toList()) {
            UnicastTable table;
            try {
                table = reader.unicast(node.route().orElseThrow());
            } catch (MadTimeoutException | MadStatusException | MalformedMadException | NotSupportedException _) {
                // Without all tables, no LID is known to leave by one port alone.
                return Map.of();
            }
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
