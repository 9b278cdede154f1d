package io.ibmad.internal.health.pattern;

import io.ibmad.topology.HostList;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Hosts whose names differ only in their digits, and the adapters that are usual among them.
 *
 * @param adapters the names of those that most of the hosts have, at least two
 * @param hosts those that have these adapters or some of them. A host with any other is built differently.
 */
record HostKind(Set<String> adapters, List<Member> hosts) {
    private static final Pattern DIGITS = Pattern.compile("\\d++");

    /**
     * One host.
     *
     * @param leafPorts the port that each adapter is cabled to, by the adapter's name
     */
    record Member(String name, SortedMap<String, Port> leafPorts) {
        Port leafPort(String adapter) {
            return Objects.requireNonNull(leafPorts.get(adapter));
        }
    }

    static List<HostKind> all(Topology topology) {
        Map<String, List<Member>> byStem = new LinkedHashMap<>();
        topology.names()
                .hosts()
                .forEach((name, adapters) -> member(name, adapters)
                        .ifPresent(host -> byStem.computeIfAbsent(stem(name), _ -> new ArrayList<>())
                                .add(host)));
        return byStem.values().stream().flatMap(hosts -> of(hosts).stream()).toList();
    }

    /** What the names of like hosts have in common. */
    static String stem(String hostName) {
        return DIGITS.matcher(hostName).replaceAll("0");
    }

    long completeHosts() {
        return hosts.stream()
                .filter(host -> host.leafPorts.size() == adapters.size())
                .count();
    }

    /** Each adapter has its own vote, since in a damaged fabric few hosts may have them all. */
    private static Optional<HostKind> of(List<Member> hosts) {
        Map<String, Integer> owners = new HashMap<>();
        hosts.forEach(host -> host.leafPorts.keySet().forEach(adapter -> owners.merge(adapter, 1, Integer::sum)));
        Set<String> usual = new TreeSet<>(HostList.ORDER);
        owners.forEach((adapter, count) -> {
            if (Majority.isClear(count, hosts.size())) {
                usual.add(adapter);
            }
        });
        List<Member> alike = hosts.stream()
                .filter(host -> usual.containsAll(host.leafPorts.keySet()))
                .toList();
        return Optional.of(new HostKind(usual, alike))
                .filter(kind -> usual.size() > 1 && kind.completeHosts() >= Majority.FEWEST);
    }

    /** Empty unless each adapter has a name of its own and a cable. */
    private static Optional<Member> member(String name, List<Node> adapters) {
        SortedMap<String, Port> leafPorts = new TreeMap<>(HostList.ORDER);
        for (Node adapter : adapters) {
            Optional<Port> leafPort = adapter.ports().stream()
                    .flatMap(port -> port.peer().stream())
                    .findFirst();
            adapter.adapterName().ifPresent(rail -> leafPort.ifPresent(port -> leafPorts.put(rail, port)));
        }
        return Optional.of(new Member(name, leafPorts)).filter(_ -> leafPorts.size() == adapters.size());
    }
}
