package io.ibmad.internal.sa;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Query;
import java.time.Duration;
import java.util.List;

/** A bulk call in which some ports may not have been found by the {@link Resolver}. */
public final class Bulk {
    private Bulk() {}

    /** Sends the queries that could be addressed, and returns an outcome for every one in the same order. */
    public static <T, Q extends Query<T>> List<Outcome<T>> call(
            Engine engine, List<Outcome<Q>> queries, Duration deadline) {
        engine.callAll(
                queries.stream()
                        .filter(Outcome.Success.class::isInstance)
                        .map(Outcome::orElseThrow)
                        .toList(),
                deadline);
        return queries.stream()
                .<Outcome<T>>map(query -> switch (query) {
                    case Outcome.Success<Q>(Q sent) -> sent.outcome();
                    case Outcome.Failure<Q>(IbmadException cause) -> new Outcome.Failure<>(cause);
                })
                .toList();
    }
}
