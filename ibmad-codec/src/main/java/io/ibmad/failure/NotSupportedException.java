package io.ibmad.failure;

/**
 * The request was not sent, because the device lacks what it needs, or because a change to a port would not be safe: it
 * could cut the only path by which to undo it, or overwrite an M_Key.
 */
public final class NotSupportedException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public NotSupportedException(String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
    }
}
