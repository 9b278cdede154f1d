package io.ibmad.cli.support;

/** The exit statuses of every command. */
public final class ExitStatus {
    public static final int OK = 0;

    /** A check found something. */
    public static final int FINDINGS = 1;

    /** Bad usage or input. */
    public static final int BAD_INPUT = 2;

    /** The fabric or the device failed, so that some or all of the answer is missing. */
    public static final int FAILURE = 3;

    /** What a shell reports for a C tool whose reader has gone, as after {@code | head}. */
    public static final int BROKEN_PIPE = 141;

    private ExitStatus() {}

    /**
     * The status of a command that ran to its end. A finding stands whatever else went unread, but finding nothing is
     * fine only if nothing was missed.
     *
     * @param found whether a check found something
     * @param complete false if anything that was asked for failed or was not asked; what a device lacks does not count
     */
    public static int of(boolean found, boolean complete) {
        return found ? FINDINGS : complete ? OK : FAILURE;
    }

    /** The status of a command that only shows what it reads, and so finds nothing. */
    public static int of(boolean complete) {
        return of(false, complete);
    }
}
