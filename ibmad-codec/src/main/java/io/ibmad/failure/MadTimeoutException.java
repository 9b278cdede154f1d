package io.ibmad.failure;

/** No answer came in time. A request that changes something may have taken effect all the same. */
public final class MadTimeoutException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Which kind of timeout it was. */
    public enum Reason {
        /** Every attempt of this request went unanswered. */
        NO_ANSWER,
        /** The request was not waited for, because its agent had left earlier ones unanswered. */
        SILENT_AGENT,
        /** The call's own time ran out first. That says nothing about the agent. */
        DEADLINE
    }

    private final Reason reason;

    /** Creates the exception from the parts of its message. */
    public MadTimeoutException(Reason reason, String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
        this.reason = reason;
    }

    /** Which kind of timeout it was. */
    public Reason reason() {
        return reason;
    }
}
