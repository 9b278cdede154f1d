package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes Slurm's {@code topology.conf} for its tree plugin. */
final class SlurmTopology {
    void main(String[] args) {
        try (Fabric fabric = Arguments.of(args).openFabric()) {
            Topology topology = fabric.discover();
            if (!topology.gaps().isEmpty()) {
                throw new IllegalStateException(
                        "hosts may be missing: " + topology.gaps().getFirst());
            }
            print(topology);
        }
    }

    private static void print(Topology topology) {
        // Slurm wants each host at one switch, so a host with several rails goes by its first.
        Map<Node, List<String>> hosts = new HashMap<>();
        topology.names()
                .hosts()
                .forEach((host, adapters) -> neighbours(adapters.getFirst())
                        .findFirst()
                        .ifPresent(leaf -> hosts.computeIfAbsent(leaf, _ -> new ArrayList<>())
                                .add(host)));

        // Switches are given names here, since their own may repeat or hold spaces.
        Map<Node, String> named = new HashMap<>();
        for (List<Node> tier : topology.tiers().all()) {
            Map<Node, String> below = Map.copyOf(named);
            for (Node node : tier) {
                List<String> children = neighbours(node)
                        .filter(below::containsKey)
                        .map(below::get)
                        .toList();
                String name = "s" + named.size();
                // A switch has either hosts or switches below it, so a spine's own hosts are left out.
                if (!children.isEmpty() || hosts.containsKey(node)) {
                    named.put(node, name);
                    IO.println("SwitchName=" + name
                            + (children.isEmpty()
                                    ? " Nodes=" + HostList.format(hosts.getOrDefault(node, List.of()))
                                    : " Switches=" + HostList.format(children))
                            + " # " + node.shortName());
                }
            }
        }
    }

    private static Stream<Node> neighbours(Node node) {
        return node.ports().stream().flatMap(port -> port.peer().stream()).map(Port::node);
    }
}
