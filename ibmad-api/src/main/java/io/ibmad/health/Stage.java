package io.ibmad.health;

import io.ibmad.health.check.Severity;
import java.util.Optional;

/**
 * How one check went.
 *
 * @param name the name of the check
 * @param summary what it looked at, and what it could not
 * @param worst the severity of the worst that it found, which the report may list under another check's finding
 */
public record Stage(String name, Coverage coverage, String summary, Optional<Severity> worst) {
    /** How much of its job a check did, from best to worst. */
    public enum Coverage {
        /** It saw all that it needed of the fabric. */
        COMPLETE,
        /** There was nothing to check, as for growth with one sample. */
        NOT_APPLICABLE,
        /** Something could not be read, or the topology has gaps. */
        PARTIAL,
        /** It could not run, and says nothing about the fabric. */
        NOT_RUN
    }

    /** Whether nothing that the check asked for went unread. */
    public boolean isComplete() {
        return coverage == Coverage.COMPLETE || coverage == Coverage.NOT_APPLICABLE;
    }
}
