package io.ibmad.internal.health.counters;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.number;
import static io.ibmad.internal.wording.Words.place;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Growth;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.health.Ports;
import io.ibmad.internal.wording.Words;
import io.ibmad.pma.Counter;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** No link flaps and no error counter grows. Cables are ranked by their flaps, and then by their errors. */
public final class GrowthCheck implements Check {
    @Override
    public String name() {
        return "growth";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Map<Port, Growth> growth = sampled(evidence, verdict);
        Stream<Port> erring = growth.keySet().stream()
                .filter(port -> ErrorCounters.ALL.stream()
                        .anyMatch(counter -> requireNonNull(growth.get(port)).of(counter) != 0));
        List<Cable> cables = Ports.byCable(erring).stream()
                .map(ends -> new Cable(ends, growth))
                .sorted(Comparator.comparing(Cable::flaps, Long::compareUnsigned)
                        .thenComparingDouble(Cable::damage)
                        .reversed())
                .toList();
        List<Cable> atFault =
                new ArrayList<>(cables.stream().filter(Cable::isAtFault).toList());
        extractRestarts(atFault, growth, verdict);
        atFault.forEach(cable -> verdict.add(cable.finding()));

        // A bad cable, a restart or an outage makes ports all over the fabric drop packets, through no fault of theirs.
        List<Cable> dropping =
                cables.stream().filter(cable -> !cable.isAtFault()).toList();
        if (!dropping.isEmpty()) {
            Set<Counter> counters = EnumSet.noneOf(Counter.class);
            dropping.forEach(cable -> counters.addAll(cable.grown()));
            boolean explained = dropping.size() < cables.size() || !evidence.isComplete();
            verdict.add(new Finding(
                    Problem.GROWING_ERRORS,
                    explained ? Severity.NOTE : Severity.WARNING,
                    "Packets are being dropped at " + count(dropping.size(), "link"),
                    dropping.stream().map(cable -> cable.ends().getFirst()).toList(),
                    dropping.stream()
                            .flatMap(cable -> cable.evidence().stream())
                            .toList(),
                    explained
                            ? "Mend the bad cables and outages first, which may be the cause."
                            : ErrorCounters.nextStep(counters)));
        }
    }

    /** If a switch lost all links to other switches, and none to a host held, it is to blame and not its cables. */
    private static void extractRestarts(List<Cable> cables, Map<Port, Growth> growth, Verdict verdict) {
        Map<Node, List<Cable>> bySwitch = new LinkedHashMap<>();
        for (Cable cable : cables) {
            if (cable.flaps() != 0) {
                cable.switches()
                        .forEach(node -> bySwitch.computeIfAbsent(node, _ -> new ArrayList<>())
                                .add(cable));
            }
        }
        Set<Port> explained = new HashSet<>();
        bySwitch.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                .forEach(entry -> {
                    List<Cable> fallen = entry.getValue().stream()
                            .filter(cable -> !explained.contains(cable.key()))
                            .toList();
                    List<Port> keys = fallen.stream().map(Cable::key).toList();
                    if (keys.size() > 1
                            && entry.getKey().ports().stream()
                                    .allMatch(port -> isTrunk(port)
                                            ? keys.contains(Ports.firstEnd(port))
                                            : !held(port, growth))) {
                        explained.addAll(keys);
                        verdict.add(new Finding(
                                Problem.FLAPPING_LINK,
                                Severity.ERROR,
                                "Switch " + place(entry.getKey().port(0)) + " lost its links",
                                keys,
                                fallen.stream()
                                        .flatMap(cable -> cable.evidence().stream())
                                        .toList(),
                                "Look at the switch's power, temperature and log."));
                    }
                });
        cables.removeIf(cable -> explained.contains(cable.key()));
    }

    private static boolean isTrunk(Port port) {
        return port.peer().filter(peer -> peer.node().isSwitch()).isPresent();
    }

    /** Whether a cable was watched throughout from an end, and no end counted a fall. */
    private static boolean held(Port port, Map<Port, Growth> growth) {
        List<Growth> ends = port.peer().filter(Port::isHost).stream()
                .flatMap(peer -> Stream.of(port, peer))
                .flatMap(end -> Stream.ofNullable(growth.get(end)))
                .toList();
        return ends.stream().anyMatch(Growth::isComplete)
                && ends.stream().allMatch(end -> end.of(Counter.LINK_DOWNED) == 0);
    }

    private record Cable(List<Port> ends, Map<Port, Growth> growth) {
        Port key() {
            return Ports.firstEnd(ends.getFirst());
        }

        Stream<Node> switches() {
            return Ports.bothEnds(key()).map(Port::node).filter(Node::isSwitch).distinct();
        }

        Growth at(Port end) {
            return requireNonNull(growth.get(end));
        }

        /** Both ends count the same fall. */
        long flaps() {
            return ends.stream()
                    .map(end -> at(end).of(Counter.LINK_DOWNED))
                    .max(Long::compareUnsigned)
                    .orElse(0L);
        }

        double damage() {
            return ends.stream()
                    .flatMapToDouble(end -> ErrorCounters.PHYSICAL.stream().mapToDouble(at(end)::perSecond))
                    .sum();
        }

        boolean isAtFault() {
            return flaps() != 0 || damage() > 0;
        }

        List<Counter> grown() {
            return ErrorCounters.ALL.stream()
                    .filter(counter -> ends.stream().anyMatch(end -> at(end).of(counter) != 0))
                    .toList();
        }

        List<String> evidence() {
            List<String> lines = new ArrayList<>();
            for (Port end : ends) {
                Growth seen = at(end);
                lines.add(ErrorCounters.ALL.stream()
                        .filter(counter -> seen.of(counter) != 0)
                        .map(counter -> counter.specName() + " +" + number(seen.of(counter)))
                        .collect(joining(", ", place(end) + ": ", " in " + Words.seconds(seen.elapsed()))));
            }
            return lines;
        }

        Finding finding() {
            boolean flapping = flaps() != 0;
            return new Finding(
                    flapping ? Problem.FLAPPING_LINK : Problem.GROWING_ERRORS,
                    flapping ? Severity.ERROR : Severity.WARNING,
                    flapping ? "Link went down " + count(flaps(), "time") : "Cable is corrupting data now",
                    List.of(ends.getFirst()),
                    evidence(),
                    ErrorCounters.nextStep(Set.copyOf(grown())));
        }
    }

    /** The growth that a check over samples needs. If there is none, the verdict says why. */
    static Map<Port, Growth> sampled(Evidence evidence, Verdict verdict) {
        if (evidence.sampleCount() < 2) {
            verdict.notApplicable("needs two or more samples");
            return Map.of();
        }
        long ports = evidence.growth().keySet().stream().filter(Port::isUp).count();
        if (ports == 0) {
            verdict.notRun("no port could be read twice");
        } else {
            verdict.checked(count(ports, "port") + " over " + count(evidence.sampleCount(), "sample"));
        }
        return evidence.growth();
    }
}
