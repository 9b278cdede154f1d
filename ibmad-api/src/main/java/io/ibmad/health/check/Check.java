package io.ibmad.health.check;

/** One stage of a health check. The built-in ones and those passed to {@code Health.add} are alike. */
public interface Check {
    /** A short name, for choosing the check and for its line in the summary. */
    String name();

    /**
     * Judges the evidence, and sends nothing itself. Checks run side by side, each on a thread of its own. One that
     * throws an {@link io.ibmad.failure.IbmadException} is reported as not run; any other exception ends the whole run.
     */
    void run(Evidence evidence, Verdict verdict);
}
