package io.ibmad.internal.health.pattern;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.internal.health.pattern.HostKind.Member;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the hosts of one kind that lack an adapter, or have one on the wrong rail. */
final class HostOddities {
    /** Hosts that lack the same adapters and share their leaves have one cause, such as a leaf that is off. */
    private record Lack(Set<String> present, Set<Node> leaves) {}

    private final Topology topology;
    private final HostKind kind;
    private final long completeHosts;

    /** The hosts at each leaf, by the name of the adapter that they have there. */
    private final Map<Node, Map<String, List<Member>>> atLeaf = new HashMap<>();

    /** The adapters that belong at each leaf. Empty unless the fabric is cabled in rails. */
    private final Map<Node, List<String>> rails = new HashMap<>();

    HostOddities(Topology topology, HostKind kind) {
        this.topology = topology;
        this.kind = kind;
        completeHosts = kind.completeHosts();
        for (Member host : kind.hosts()) {
            host.leafPorts()
                    .forEach((adapter, port) -> atLeaf.computeIfAbsent(port.node(), _ -> new TreeMap<>(HostList.ORDER))
                            .computeIfAbsent(adapter, _ -> new ArrayList<>())
                            .add(host));
        }
        findRails();
    }

    /** Returns how many hosts it looked at. */
    long report(Predicate<Port> covered, Consumer<Finding> findings) {
        Predicate<Member> chosen = host -> host.leafPorts().values().stream().anyMatch(covered);
        kind.hosts().stream().filter(chosen).forEach(host -> reportWrongRails(host, findings));
        List<Member> lacking = kind.hosts().stream()
                .filter(host -> host.leafPorts().size() < kind.adapters().size())
                .toList();
        Map<Set<String>, Integer> sharing = new HashMap<>();
        lacking.forEach(host -> sharing.merge(host.leafPorts().keySet(), 1, Integer::sum));
        lacking.stream()
                .filter(chosen)
                // Several hosts with the same half of the adapters, or fewer, are more likely a cheaper model.
                .filter(host -> 2 * host.leafPorts().size() > kind.adapters().size()
                        || sharing.getOrDefault(host.leafPorts().keySet(), 0) < Majority.FEWEST)
                .filter(host -> absent(host).stream().allMatch(adapter -> isSurelyAbsent(host, adapter)))
                .collect(groupingBy(
                        host -> new Lack(
                                host.leafPorts().keySet(),
                                host.leafPorts().values().stream()
                                        .map(Port::node)
                                        .collect(toSet())),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .forEach(hosts -> findings.accept(missingAdapters(hosts)));
        return kind.hosts().stream().filter(chosen).count();
    }

    /** The ports of the nameless adapters that sit where one of these hosts lacks an adapter. */
    Stream<Port> namelessAdapters(Set<String> hosts) {
        return kind.hosts().stream()
                .filter(host -> hosts.contains(host.name()))
                .flatMap(this::portsOfAbsentAdapters)
                .flatMap(port -> port.peer().stream())
                .filter(peer -> peer.isHost() && peer.node().hostName().isEmpty());
    }

    /** A leaf serves rails if at most half of the adapter names are common there. Most leaves must do so. */
    private void findRails() {
        int judged = 0;
        for (Map.Entry<Node, Map<String, List<Member>>> leaf : atLeaf.entrySet()) {
            int most =
                    leaf.getValue().values().stream().mapToInt(List::size).max().orElse(0);
            List<String> common = leaf.getValue().entrySet().stream()
                    .filter(adapter -> 3 * adapter.getValue().size() > most)
                    .map(Map.Entry::getKey)
                    .toList();
            if (most >= Majority.FEWEST && 2 * common.size() <= kind.adapters().size()) {
                rails.put(leaf.getKey(), common);
                judged++;
            }
        }
        if (!Majority.isClear(judged, atLeaf.size())) {
            rails.clear();
        }
    }

    private void reportWrongRails(Member host, Consumer<Finding> findings) {
        List<String> astray = host.leafPorts().keySet().stream()
                .filter(adapter -> !railsAt(host, adapter).isEmpty()
                        && !railsAt(host, adapter).contains(adapter))
                .toList();
        if (astray.isEmpty()) {
            return;
        }
        boolean swapped = astray.size() == 2
                && railsAt(host, astray.getFirst()).contains(astray.getLast())
                && railsAt(host, astray.getLast()).contains(astray.getFirst());
        findings.accept(new Finding(
                Problem.WRONG_RAIL,
                Severity.WARNING,
                "Host " + host.name() + " has " + String.join(swapped ? " and " : ", ", astray)
                        + (swapped ? " swapped" : " on the wrong rail"),
                astray.stream().map(host::leafPort).toList(),
                astray.stream()
                        .map(adapter -> adapter + " is at "
                                + place(host.leafPort(adapter).node().port(0)) + ", where other hosts have "
                                + String.join(" or ", railsAt(host, adapter)))
                        .toList(),
                (swapped ? "Exchange the two cables" : "Move each cable to a leaf of its rail")
                        + ", unless the host numbers its adapters differently."));
    }

    private List<String> railsAt(Member host, String adapter) {
        return rails.getOrDefault(host.leafPort(adapter).node(), List.of());
    }

    private Finding missingAdapters(List<Member> hosts) {
        Member first = hosts.getFirst();
        List<Port> empty = hosts.stream()
                .flatMap(this::portsOfAbsentAdapters)
                .filter(HostOddities::isEmpty)
                .toList();
        return new Finding(
                Problem.MISSING_ADAPTERS,
                Severity.WARNING,
                (hosts.size() == 1 ? "Host " : "Hosts ")
                        + HostList.format(hosts.stream().map(Member::name).toList())
                        + (hosts.size() == 1 ? " has " : " have ")
                        + first.leafPorts().size() + " of "
                        + count(kind.adapters().size(), "adapter"),
                empty,
                List.of("No link to " + String.join(", ", absent(first)) + ", unlike " + count(completeHosts, "host")
                        + " named alike"),
                hosts.size() < Majority.FEWEST
                        ? "See with ibstat on the host whether the adapter is there, then look at its cable."
                        : "See whether the leaf of that rail is running.");
    }

    private List<String> absent(Member host) {
        return kind.adapters().stream()
                .filter(adapter -> !host.leafPorts().containsKey(adapter))
                .toList();
    }

    private Stream<Port> portsOfAbsentAdapters(Member host) {
        return absent(host).stream().flatMap(adapter -> usualPort(host, adapter).stream());
    }

    /** An adapter may also be there without its name, or behind something that did not answer. */
    private boolean isSurelyAbsent(Member host, String adapter) {
        Optional<Port> usual = usualPort(host, adapter);
        if (usual.filter(HostOddities::isEmpty).isPresent()) {
            return true;
        }
        return topology.gaps().isEmpty()
                && Stream.concat(usual.stream(), host.leafPorts().values().stream())
                        .flatMap(port -> port.node().ports().stream())
                        .flatMap(port -> port.peer().stream())
                        .noneMatch(peer ->
                                peer.isHost() && peer.node().adapterName().isEmpty());
    }

    /** Where an adapter would be, if the host were cabled as those are that have its first adapter at the same leaf. */
    private Optional<Port> usualPort(Member host, String adapter) {
        record Step(Node leaf, int ports) {}
        String guide = host.leafPorts().firstKey();
        Port start = host.leafPort(guide);
        List<Step> steps = atLeaf.getOrDefault(start.node(), Map.of()).getOrDefault(guide, List.of()).stream()
                .filter(other -> other.leafPorts().containsKey(adapter))
                .map(other -> new Step(
                        other.leafPort(adapter).node(),
                        other.leafPort(adapter).number() - other.leafPort(guide).number()))
                .toList();
        return Majority.of(steps)
                .flatMap(step -> step.leaf().ports().stream()
                        .filter(port -> port.number() == start.number() + step.ports())
                        .findAny());
    }

    private static boolean isEmpty(Port port) {
        return !port.isUp() && !port.isStateUnknown();
    }
}
