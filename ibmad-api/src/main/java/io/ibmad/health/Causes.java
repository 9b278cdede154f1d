package io.ibmad.health;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Folds the findings that have one cause into one, which keeps the evidence of all. */
final class Causes {
    /** At one cable, an earlier problem explains a later one. */
    private static final List<Problem> AT_A_CABLE = List.of(
            Problem.ZERO_GUID,
            Problem.DUPLICATE_GUID,
            Problem.BAD_LID,
            Problem.FLAPPING_LINK,
            Problem.SILENT_NODE,
            Problem.INACTIVE_LINK,
            Problem.GROWING_ERRORS,
            Problem.DEGRADED_LINK,
            Problem.ERROR_COUNTERS,
            Problem.SATURATED_COUNTERS,
            Problem.UNREACHABLE_NODE,
            Problem.TOPOLOGY_CHANGE);

    /** Wherever they are, these problems explain another. */
    private static final Map<Problem, Set<Problem>> EXPLAINED_BY = Map.of(
            Problem.INACTIVE_LINK, Set.of(Problem.NO_MASTER),
            Problem.UNREACHABLE_NODE, Set.of(Problem.UNREACHABLE_PAIRS, Problem.ROUTING_LOOP));

    private Causes() {}

    /** The causes, worst first, and else in the given order. */
    static List<Finding> of(List<Finding> findings) {
        List<@Nullable Finding> causes = new ArrayList<>(findings);
        Map<Port, Integer> causeAt = new HashMap<>();
        for (Problem problem : AT_A_CABLE) {
            int general = IntStream.range(0, findings.size())
                    .filter(i -> EXPLAINED_BY
                            .getOrDefault(problem, Set.of())
                            .contains(findings.get(i).problem()))
                    .findFirst()
                    .orElse(-1);
            for (int i = 0; i < findings.size(); i++) {
                Finding finding = findings.get(i);
                if (!finding.problem().equals(problem) || finding.ports().isEmpty()) {
                    continue;
                }
                int cause = general >= 0 ? general : owner(finding, causeAt);
                if (cause >= 0) {
                    causes.set(cause, merge(requireNonNull(causes.get(cause)), finding));
                    causes.set(i, null);
                    continue;
                }
                for (Port port : finding.ports()) {
                    causeAt.putIfAbsent(cableOf(port), i);
                }
            }
        }
        return causes.stream()
                .<Finding>flatMap(Stream::ofNullable)
                .sorted(comparing(Finding::severity).reversed())
                .toList();
    }

    /** The one earlier finding that covers all cables of this one, or -1. */
    private static int owner(Finding finding, Map<Port, Integer> causeAt) {
        List<Integer> owners = finding.ports().stream()
                .map(port -> causeAt.getOrDefault(cableOf(port), -1))
                .distinct()
                .toList();
        return owners.size() == 1 ? owners.getFirst() : -1;
    }

    private static Port cableOf(Port port) {
        return port.link().map(Link::first).orElse(port);
    }

    private static Finding merge(Finding cause, Finding symptom) {
        List<String> evidence = new ArrayList<>(cause.evidence());
        evidence.add("Also: " + symptom.summary());
        evidence.addAll(symptom.evidence());
        Severity worse = Collections.max(List.of(cause.severity(), symptom.severity()));
        return new Finding(cause.problem(), worse, cause.summary(), cause.ports(), evidence, cause.nextStep());
    }
}
