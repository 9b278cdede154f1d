package io.ibmad.failure;

/** The device does not announce the capability that the request needs, so it was not sent. */
public final class NotSupportedException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public NotSupportedException(String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
    }
}
