package io.ibmad.cli.support;

/** The exit statuses of every command. */
public final class ExitStatus {
    public static final int OK = 0;

    /** A check found something. */
    public static final int FINDINGS = 1;

    /** Bad usage or input. */
    public static final int BAD_INPUT = 2;

    /** The fabric or the device failed. */
    public static final int FAILURE = 3;

    /** What a shell reports for a C tool whose reader has gone, as after {@code | head}. */
    public static final int BROKEN_PIPE = 141;

    private ExitStatus() {}
}
