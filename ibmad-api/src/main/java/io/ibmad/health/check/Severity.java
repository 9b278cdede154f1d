package io.ibmad.health.check;

/** How much a finding matters. Worse compares as greater. */
public enum Severity {
    /** Worth knowing, and no fault of the fabric. */
    NOTE,
    /** The fabric works, but not as well as it should. */
    WARNING,
    /** Some traffic cannot get through. */
    ERROR
}
