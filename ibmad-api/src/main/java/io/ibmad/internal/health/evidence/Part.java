package io.ibmad.internal.health.evidence;

import static io.ibmad.internal.wording.Words.count;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.survey.Outcomes;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A part of the evidence: what was read, and what is missing from it. */
record Part<T>(T value, Optional<Unread> unread) {
    static <T> Part<T> of(T value, long missing, String noun, Collection<IbmadException> causes) {
        Unread unread = new Unread(count(missing, noun) + " not read", List.copyOf(causes));
        return new Part<>(value, Optional.of(unread).filter(_ -> missing > 0));
    }

    /** The values among the outcomes. What does not apply to a port is not missing. */
    static <T> Part<Map<Port, T>> of(Map<Port, Outcome<T>> outcomes, String noun) {
        Map<Port, T> values = new LinkedHashMap<>();
        List<IbmadException> causes = new ArrayList<>();
        outcomes.forEach((port, outcome) -> {
            outcome.toOptional().ifPresent(value -> values.put(port, value));
            if (outcome.kind() != Outcome.Kind.NOT_APPLICABLE) {
                outcome.failure().ifPresent(causes::add);
            }
        });
        return of(Collections.unmodifiableMap(values), causes.size(), noun, causes);
    }

    /** As {@link #of(Map, String)}, for what every device has. If none does, the fabric is a file that lacks it. */
    static <T> Part<Map<Port, T>> ofMandatory(Map<Port, Outcome<T>> outcomes, String noun) {
        Outcomes.whyNoneApplies(outcomes.values()).ifPresent(cause -> {
            throw cause;
        });
        return of(outcomes, noun);
    }
}
