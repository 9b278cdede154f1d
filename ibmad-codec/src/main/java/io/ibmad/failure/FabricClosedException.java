package io.ibmad.failure;

/** The fabric was closed before or during the call. */
public final class FabricClosedException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public FabricClosedException(String operation, String target, String problem) {
        super(operation, target, problem, "");
    }
}
