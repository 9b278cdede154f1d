package io.ibmad.failure;

import io.ibmad.text.Text;

/**
 * A failure of the fabric, the local device or a file. Its message is one printable line, and never holds a key.
 * Arguments out of range are not among these: they throw {@link IllegalArgumentException} before anything is sent.
 */
public abstract sealed class IbmadException extends RuntimeException
        permits CallInterruptedException,
                FabricClosedException,
                FileFormatException,
                MadStatusException,
                MadTimeoutException,
                MalformedMadException,
                NotFoundException,
                NotSupportedException,
                PortUnavailableException,
                ReadOnlyException,
                TransportException {
    private static final long serialVersionUID = 1;

    private final String operation;
    private final String target;
    private final String problem;
    private final String remedy;

    IbmadException(String operation, String target, String problem, String remedy) {
        this.operation = Text.printable(operation);
        this.target = Text.printable(target);
        this.problem = Text.printable(problem);
        this.remedy = Text.printable(remedy);
    }

    /** What was tried, such as {@code get PortCounters of}. */
    public final String operation() {
        return operation;
    }

    /** What it was tried on, such as {@code LID 7 port 1}. */
    public final String target() {
        return target;
    }

    /** What went wrong. */
    public final String problem() {
        return problem;
    }

    /** What to do about it; empty if there is nothing to suggest. */
    public final String remedy() {
        return remedy;
    }

    /** Operation, target, problem and remedy in one line. */
    @Override
    public final String getMessage() {
        return "Cannot " + operation + " " + target + ": " + problem + "."
                + (remedy.isEmpty() ? "" : " " + remedy + ".");
    }
}
