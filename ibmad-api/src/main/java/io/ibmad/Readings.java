package io.ibmad;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.survey.Outcomes;
import io.ibmad.topology.Port;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Survey} read: for each port that was asked for, in that order, its value or why there is none.
 * Immutable.
 *
 * @param <T> the value's type
 */
public final class Readings<T> extends AbstractMap<Port, Outcome<T>> {
    private final Map<Port, Outcome<T>> outcomes;
    private final Set<Port> unconfirmed;
    private final ToLongFunction<Port> readAt;

    Readings(Map<Port, Outcome<T>> outcomes, Set<Port> unconfirmed, ToLongFunction<Port> readAt) {
        this.outcomes = Collections.unmodifiableMap(outcomes);
        this.unconfirmed = Collections.unmodifiableSet(unconfirmed);
        this.readAt = readAt;
    }

    /** The ports that have a value. */
    public Map<Port, T> answered() {
        return select(Outcome::toOptional);
    }

    /** The ports that should have a value and have none: those that failed, and those that were not asked. */
    public Map<Port, IbmadException> failures() {
        return Collections.unmodifiableMap(Outcomes.unread(outcomes));
    }

    /** The ports that have no value for one kind of reason. */
    public Map<Port, IbmadException> failures(Outcome.Kind kind) {
        return select(outcome -> outcome.failure().filter(_ -> outcome.kind() == kind));
    }

    /** Whether there are no {@link #failures()}. */
    public boolean isComplete() {
        return failures().isEmpty();
    }

    /** The ports that have a value, although nothing would say who owns their address. It is theirs unless that moved. */
    public Set<Port> unconfirmed() {
        return unconfirmed;
    }

    /** When a port's counters arrived, in nanoseconds by the fabric's clock. For other values, when the call ended. */
    public long readAt(Port port) {
        return readAt.applyAsLong(port);
    }

    @Override
    public @Nullable Outcome<T> get(@Nullable Object port) {
        return outcomes.get(port);
    }

    @Override
    public boolean containsKey(@Nullable Object port) {
        return outcomes.containsKey(port);
    }

    @Override
    public Set<Entry<Port, Outcome<T>>> entrySet() {
        return outcomes.entrySet();
    }

    Readings<T> timed(ToLongFunction<Port> times) {
        return new Readings<>(outcomes, unconfirmed, times);
    }

    private <R> Map<Port, R> select(Function<Outcome<T>, Optional<R>> part) {
        Map<Port, R> selected = new LinkedHashMap<>();
        outcomes.forEach((port, outcome) -> part.apply(outcome).ifPresent(value -> selected.put(port, value)));
        return Collections.unmodifiableMap(selected);
    }
}
