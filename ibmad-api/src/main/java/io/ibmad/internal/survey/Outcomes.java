package io.ibmad.internal.survey;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Sums up what many ports answered. */
public final class Outcomes {
    private Outcomes() {}

    /** Those that should have a value and have none: they failed, or were not asked. */
    public static <K> Map<K, IbmadException> unread(Map<K, ? extends Outcome<?>> outcomes) {
        Map<K, IbmadException> unread = new LinkedHashMap<>();
        outcomes.forEach((key, outcome) -> outcome.failure()
                .filter(_ -> outcome.kind() != Outcome.Kind.NOT_APPLICABLE)
                .ifPresent(cause -> unread.put(key, cause)));
        return unread;
    }

    /** Why a question applies to none of those that were asked, if that is so. */
    public static Optional<IbmadException> whyNoneApplies(Collection<? extends Outcome<?>> outcomes) {
        return outcomes.stream().allMatch(outcome -> outcome.kind() == Outcome.Kind.NOT_APPLICABLE)
                ? outcomes.stream().findFirst().flatMap(Outcome::failure)
                : Optional.empty();
    }
}
