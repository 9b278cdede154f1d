package io.ibmad.health;

import io.ibmad.health.check.Severity;
import java.util.Optional;

/**
 * How one check went.
 *
 * @param name the check's
 * @param summary what it looked at, and what it could not
 * @param worst the severity of the worst that it found, which the report may list under another check's finding
 */
public record Stage(String name, Coverage coverage, String summary, Optional<Severity> worst) {
    /** How much of its job a check did. */
    public enum Coverage {
        /** It saw all that it needed of the discovered fabric. */
        COMPLETE,
        /** Some ports or nodes could not be read. */
        PARTIAL,
        /** It says nothing about the fabric. */
        NOT_RUN
    }
}
