package io.ibmad.internal.health;

import static io.ibmad.internal.health.Words.count;
import static io.ibmad.internal.health.Words.number;
import static io.ibmad.internal.health.Words.place;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.ibmad.health.Check;
import io.ibmad.health.Evidence;
import io.ibmad.health.Finding;
import io.ibmad.health.Growth;
import io.ibmad.health.Problem;
import io.ibmad.health.Severity;
import io.ibmad.health.Verdict;
import io.ibmad.pma.Counter;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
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
        Map<Port, Growth> growth = Ports.growth(evidence, verdict);
        Stream<Port> erring = growth.keySet().stream()
                .filter(port -> Errors.ALL.stream()
                        .anyMatch(counter -> requireNonNull(growth.get(port)).of(counter) > 0));
        List<Cable> cables = Ports.byCable(erring).stream()
                .map(ends -> new Cable(ends, growth))
                .sorted(Comparator.comparingLong(Cable::flaps)
                        .thenComparingDouble(Cable::damage)
                        .reversed())
                .toList();
        cables.stream().filter(Cable::isAtFault).forEach(cable -> verdict.add(cable.finding()));

        // A bad cable or a restart makes ports all over the fabric drop packets, through no fault of theirs.
        List<Cable> dropping =
                cables.stream().filter(cable -> !cable.isAtFault()).toList();
        if (!dropping.isEmpty()) {
            Set<Counter> counters = EnumSet.noneOf(Counter.class);
            dropping.forEach(cable -> counters.addAll(cable.grown()));
            boolean explained = dropping.size() < cables.size();
            verdict.add(new Finding(
                    Problem.GROWING_ERRORS,
                    explained ? Severity.NOTE : Severity.WARNING,
                    "Packets are being dropped at " + count(dropping.size(), "link"),
                    dropping.stream().map(cable -> cable.ends().getFirst()).toList(),
                    dropping.stream()
                            .flatMap(cable -> cable.evidence().stream())
                            .toList(),
                    explained ? "Mend the bad cables first, which may be the cause." : Errors.nextStep(counters)));
        }
    }

    private record Cable(List<Port> ends, Map<Port, Growth> growth) {
        Growth at(Port end) {
            return requireNonNull(growth.get(end));
        }

        /** Both ends count the same fall. */
        long flaps() {
            return ends.stream()
                    .mapToLong(end -> at(end).of(Counter.LINK_DOWNED))
                    .max()
                    .orElse(0);
        }

        double damage() {
            return ends.stream()
                    .flatMapToDouble(end -> Errors.PHYSICAL.stream().mapToDouble(at(end)::perSecond))
                    .sum();
        }

        boolean isAtFault() {
            return flaps() > 0 || damage() > 0;
        }

        List<Counter> grown() {
            return Errors.ALL.stream()
                    .filter(counter -> ends.stream().anyMatch(end -> at(end).of(counter) > 0))
                    .toList();
        }

        List<String> evidence() {
            List<String> lines = new ArrayList<>();
            for (Port end : ends) {
                Growth seen = at(end);
                lines.add(Errors.ALL.stream()
                        .filter(counter -> seen.of(counter) > 0)
                        .map(counter -> counter.specName() + " +" + number(seen.of(counter)))
                        .collect(joining(", ", place(end) + ": ", " in " + Words.seconds(seen.elapsed()))));
            }
            return lines;
        }

        Finding finding() {
            boolean flapping = flaps() > 0;
            return new Finding(
                    flapping ? Problem.FLAPPING_LINK : Problem.GROWING_ERRORS,
                    flapping ? Severity.ERROR : Severity.WARNING,
                    flapping ? "Link went down " + count(flaps(), "time") : "Cable is corrupting data now",
                    List.of(ends.getFirst()),
                    evidence(),
                    Errors.nextStep(Set.copyOf(grown())));
        }
    }
}
