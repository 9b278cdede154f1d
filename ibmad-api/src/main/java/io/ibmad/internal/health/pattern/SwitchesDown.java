package io.ibmad.internal.health.pattern;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.number;

import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.internal.health.Ports;
import io.ibmad.link.PhysicalState;
import io.ibmad.pma.Counter;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a switch that is off. All its neighbours lack the same link, so none of them is odd. But unlike an unused port,
 * their ports have counted the fall of a link, or have a cable plugged in.
 */
final class SwitchesDown {
    private final Evidence evidence;
    private final boolean readsModules;
    private final Set<Port> fallen = new HashSet<>();
    private final Set<Port> plugged = new HashSet<>();

    /** Ports of which a few are read first. Most down ports are unused, so the rest is read only if those are not. */
    private record Batch(List<Port> first, List<Port> rest) {
        static Batch of(List<Port> ports, long few) {
            Set<Node> sample =
                    ports.stream().map(Port::node).distinct().limit(few).collect(Collectors.toSet());
            return new Batch(
                    ports.stream().filter(port -> sample.contains(port.node())).toList(),
                    ports.stream().filter(port -> !sample.contains(port.node())).toList());
        }
    }

    SwitchesDown(Evidence evidence, boolean readsModules) {
        this.evidence = evidence;
        this.readsModules = readsModules;
    }

    /** One finding for each tier that lacks a switch, since the tiers below and above may both have lost the same one. */
    SortedMap<Integer, Finding> byTier() {
        List<Siblings> groups = Siblings.all(evidence.topology()).stream()
                .filter(group -> group.switches().stream().anyMatch(node -> evidence.covers(node.port(0))))
                .toList();
        readDownPorts(groups);

        Set<Port> unexplained = new HashSet<>(fallen);
        unexplained.addAll(plugged);
        SortedMap<Integer, List<Port>> lost = new TreeMap<>();
        for (Siblings group : groups) {
            for (Port port : group.portsToALostNeighbour(unexplained)) {
                unexplained.remove(port);
                lost.computeIfAbsent(group.tierOfNeighbours(), _ -> new ArrayList<>())
                        .add(port);
            }
        }
        SortedMap<Integer, Finding> findings = new TreeMap<>();
        long hosts = evidence.activeEndPorts().stream().filter(Port::isHost).count();
        // If many hosts are off, their ports form such patterns by chance.
        if (Majority.isClear(hosts, hosts + unexplained.size())) {
            lost.forEach((tier, ports) -> findings.put(tier, finding(tier, ports)));
        }
        return findings;
    }

    private void readDownPorts(List<Siblings> groups) {
        Set<Port> active = Set.copyOf(evidence.activeEndPorts());
        Function<Siblings, Stream<Port>> down = group -> group.ports()
                .filter(port -> Ports.isDown(port) && !isDisabled(port) && active.contains(port.endPort()));
        // A switch that has restarted has forgotten its falls, so several are asked.
        read(
                groups.stream()
                        .map(group -> Batch.of(down.apply(group).toList(), Majority.FEWEST))
                        .toList(),
                this::findFallen,
                fallen);
        if (readsModules) {
            read(
                    groups.stream()
                            .flatMap(group -> group.atCommonNumbers(down.apply(group)).stream())
                            .map(same -> Batch.of(
                                    same.stream()
                                            .filter(port -> !fallen.contains(port) && hasIdleCage(port))
                                            .toList(),
                                    1))
                            .toList(),
                    this::findPlugged,
                    plugged);
        }
    }

    private static void read(List<Batch> batches, Function<List<Port>, Stream<Port>> find, Set<Port> found) {
        Consumer<Stream<Port>> read = chosen -> {
            List<Port> ports = chosen.distinct().toList();
            if (!ports.isEmpty()) {
                find.apply(ports).forEach(found::add);
            }
        };
        read.accept(batches.stream().flatMap(batch -> batch.first.stream()));
        read.accept(batches.stream()
                .filter(batch -> batch.first.stream().anyMatch(found::contains))
                .flatMap(batch -> batch.rest.stream()));
    }

    private Stream<Port> findFallen(List<Port> ports) {
        return evidence.counters(ports).entrySet().stream()
                .filter(port ->
                        port.getValue().get(Counter.LINK_DOWNED).lowerBound().orElse(0) != 0)
                .map(Map.Entry::getKey);
    }

    /** Asks only the switches that have told their firmware, so that a silent one is waited for just once. */
    private Stream<Port> findPlugged(List<Port> ports) {
        Set<Port> answering = evidence.firmware().keySet();
        return evidence
                .physics(ports.stream()
                        .filter(port -> answering.contains(port.endPort()))
                        .toList())
                .entrySet()
                .stream()
                .filter(port -> port.getValue().module().isPresent())
                .map(Map.Entry::getKey);
    }

    private Finding finding(int tier, List<Port> ports) {
        long downs = ports.stream().filter(fallen::contains).count();
        List<String> seen = new ArrayList<>();
        if (downs > 0) {
            seen.add("LinkDownedCounter shows that " + number(downs) + " of these ports had a link");
        }
        if (downs < ports.size()) {
            seen.add("A cable is plugged into " + number(ports.size() - downs) + " of these ports");
        }
        return new Finding(
                Problem.SWITCH_DOWN,
                Severity.WARNING,
                "A switch of tier " + tier + " seems to be off, and " + count(ports.size(), "link") + " with it",
                ports,
                seen,
                "Follow one of the cables, and see whether what is there has power. If it is meant to be gone, disable these ports.");
    }

    private static boolean isDisabled(Port port) {
        return port.linkStatus()
                .filter(link -> link.physicalState().equals(PhysicalState.DISABLED))
                .isPresent();
    }

    /** One module serves all ports of its cage, so it says nothing of a down port while another of them is up. */
    private static boolean hasIdleCage(Port port) {
        Optional<String> cage = cage(port);
        return cage.isPresent()
                && port.node().ports().stream()
                        .filter(Port::isUp)
                        .noneMatch(other -> cage(other).equals(cage));
    }

    private static Optional<String> cage(Port port) {
        return port.label().map(label -> label.split("/", 2)[0]);
    }
}
