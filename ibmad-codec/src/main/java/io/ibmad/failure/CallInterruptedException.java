package io.ibmad.failure;

/** The calling thread was interrupted. Its interrupt status stays set, and nothing more is sent for the call. */
public final class CallInterruptedException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public CallInterruptedException(String operation, String target, String problem) {
        super(operation, target, problem, "");
    }
}
