package io.ibmad.health;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.internal.health.Ports;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Folds each finding that another explains into that one, by the rules that their {@link Problem}s state. */
final class Causes {
    private Causes() {}

    /** The causes, worst first, and else in the given order. */
    static List<Finding> of(List<Finding> findings) {
        List<Finding> all = findings.stream().distinct().toList();
        Map<Problem, Finding> explanations = new HashMap<>();
        all.forEach(cause -> cause.problem().explains().forEach(symptom -> explanations.putIfAbsent(symptom, cause)));
        Map<Port, Finding> causeAt = new HashMap<>();
        IdentityHashMap<Finding, List<Finding>> symptoms = new IdentityHashMap<>();
        for (Finding finding : all.stream()
                .sorted(Comparator.<Finding>comparingInt(each -> -each.problem().rank()))
                .toList()) {
            List<Port> cables = finding.problem().rank() == 0
                    ? List.of()
                    : finding.ports().stream().map(Ports::firstEnd).toList();
            Finding cause = explanations.getOrDefault(finding.problem(), commonCause(cables, causeAt));
            // A finding that explains others from afar is never a symptom itself, so that none is lost in a chain.
            if (cause != null && finding.problem().explains().isEmpty()) {
                symptoms.computeIfAbsent(cause, _ -> new ArrayList<>()).add(finding);
            } else {
                symptoms.putIfAbsent(finding, new ArrayList<>());
                cables.forEach(cable -> causeAt.putIfAbsent(cable, finding));
            }
        }
        return all.stream()
                .filter(symptoms::containsKey)
                .map(cause -> withSymptoms(cause, requireNonNull(symptoms.get(cause))))
                .sorted(comparing(Finding::severity).reversed().thenComparing(Causes::isHostDown))
                .toList();
    }

    /** Hosts are switched off every day, so that is no graver for the links that fall with them, and is listed last. */
    private static Finding withSymptoms(Finding cause, List<Finding> symptoms) {
        return isHostDown(cause)
                ? new Finding(
                        cause.problem(),
                        cause.severity(),
                        cause.summary(),
                        cause.ports(),
                        cause.evidence(),
                        cause.nextStep(),
                        symptoms)
                : cause.with(List.of(), symptoms);
    }

    private static boolean isHostDown(Finding finding) {
        return finding.problem().equals(Problem.HOST_DOWN);
    }

    /** The one finding that covers all of these cables, if there is one. */
    private static @Nullable Finding commonCause(List<Port> cables, Map<Port, Finding> causeAt) {
        Finding first = cables.isEmpty() ? null : causeAt.get(cables.getFirst());
        return cables.stream().allMatch(cable -> Objects.equals(causeAt.get(cable), first)) ? first : null;
    }
}
