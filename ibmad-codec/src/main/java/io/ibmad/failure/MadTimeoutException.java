package io.ibmad.failure;

/** No answer came in time. A request that changes something may have taken effect all the same. */
public final class MadTimeoutException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public MadTimeoutException(String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
    }
}
