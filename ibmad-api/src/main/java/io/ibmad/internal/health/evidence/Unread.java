package io.ibmad.internal.health.evidence;

import static java.util.stream.Collectors.joining;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import java.util.Collection;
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
    /** What one failed call left unread. */
    public static Unread after(IbmadException cause) {
        return new Unread("cannot " + cause.operation() + " " + cause.target(), List.of(cause));
    }

    /** The one finding for all that went unasked through no node's fault, if anything did. */
    public static Optional<Finding> notAsked(Map<String, Set<Unread>> byCheck) {
        Map<Object, IbmadException> byReason = new LinkedHashMap<>();
        Set<String> checks = new LinkedHashSet<>();
        byCheck.forEach((check, parts) -> parts.stream()
                .flatMap(part -> part.causes(Outcome.Kind.NOT_ASKED))
                .forEach(cause -> {
                    checks.add(check);
                    byReason.putIfAbsent(
                            cause instanceof PortUnavailableException port ? port.reason() : cause.getClass(), cause);
                }));
        Collection<IbmadException> examples = byReason.values();
        return examples.stream()
                .findAny()
                .map(_ -> new Finding(
                        Problem.NOT_ASKED,
                        Severity.NOTE,
                        "From here, not everything could be asked for " + String.join(", ", checks),
                        List.of(),
                        examples.stream()
                                .map(cause ->
                                        "Cannot " + cause.operation() + " " + cause.target() + ": " + cause.problem())
                                .toList(),
                        examples.stream()
                                .map(cause -> (cause.remedy().isEmpty() ? "Check again" : cause.remedy()) + ".")
                                .distinct()
                                .collect(joining(" "))));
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
