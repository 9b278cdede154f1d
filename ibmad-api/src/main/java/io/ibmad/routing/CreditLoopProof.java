package io.ibmad.routing;

import io.ibmad.failure.IbmadException;
import java.util.List;

/**
 * Which cycles of a {@link RouteAnalysis} are shown to be credit loops.
 *
 * @param proved the cycles around which routes wait for each other's virtual lanes, and so can deadlock
 * @param unproved the others: the routes that were asked about keep to separate lanes, or a question failed
 * @param failures the failed questions that left a cycle unproved; if there are any, a credit loop may have been missed
 */
public record CreditLoopProof(List<CreditLoop> proved, List<CreditLoop> unproved, List<IbmadException> failures) {
    /** Copies the lists. */
    public CreditLoopProof {
        proved = List.copyOf(proved);
        unproved = List.copyOf(unproved);
        failures = List.copyOf(failures);
    }
}
