package io.ibmad.internal.health.evidence;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Something that the evidence lacks.
 *
 * @param what a few words, such as {@code 3 ports not read}
 * @param causes the failures behind it, as far as there are any
 */
public record Unread(String what, List<IbmadException> causes) {
    private static final Set<Problem> OUTAGES =
            Set.of(Problem.SILENT_NODE, Problem.LOST_LINK, Problem.FLAPPING_LINK, Problem.UNREACHABLE_NODE);

    /** What one failed call left unread. */
    public static Unread after(IbmadException cause) {
        return new Unread("cannot " + cause.operation() + " " + cause.target(), List.of(cause));
    }

    /**
     * The notes that say why a report is incomplete: one for all that went unasked through no node's fault, and one for
     * the failures, unless one of the findings is an outage that accounts for them.
     */
    public static Stream<Finding> notes(Map<String, Set<Unread>> byCheck, List<Finding> findings) {
        boolean hasOutage = findings.stream().anyMatch(finding -> OUTAGES.contains(finding.problem()));
        return Stream.concat(
                note(
                        byCheck,
                        Outcome.Kind.NOT_ASKED,
                        Problem.NOT_ASKED,
                        "From here, not everything could be asked for ")
                        .stream(),
                note(
                        byCheck,
                        Outcome.Kind.FAILED,
                        Problem.UNANSWERED,
                        "No node is shown to be at fault, but answers are missing for ")
                        .filter(_ -> !hasOutage)
                        .stream());
    }

    /** Causes with the same remedy are alike, so the note gives one example of each remedy. */
    private static Optional<Finding> note(
            Map<String, Set<Unread>> byCheck, Outcome.Kind kind, Problem problem, String opening) {
        Map<String, IbmadException> examples = new LinkedHashMap<>();
        Set<String> checks = new LinkedHashSet<>();
        byCheck.forEach((check, parts) -> parts.stream()
                .flatMap(part -> part.causes(kind))
                .forEach(cause -> {
                    checks.add(check);
                    examples.putIfAbsent(cause.remedy().isEmpty() ? "Check again" : cause.remedy(), cause);
                }));
        if (checks.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                problem,
                Severity.NOTE,
                opening + String.join(", ", checks),
                List.of(),
                examples.values().stream()
                        .map(cause -> "Cannot " + cause.operation() + " " + cause.target() + ": " + cause.problem())
                        .toList(),
                String.join(". ", examples.keySet()) + "."));
    }

    private Stream<IbmadException> causes(Outcome.Kind kind) {
        return causes.stream().filter(cause -> Outcome.Kind.of(cause) == kind);
    }

    /** Prints what is missing, with one of the failures. What was not asked is explained once, in its finding. */
    @Override
    public String toString() {
        return what
                + causes(Outcome.Kind.FAILED)
                        .findFirst()
                        .map(cause -> " (" + cause.problem() + ")")
                        .orElse("");
    }
}
