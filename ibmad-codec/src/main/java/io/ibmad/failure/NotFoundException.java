package io.ibmad.failure;

/** The fabric has no such port, node or record. */
public final class NotFoundException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public NotFoundException(String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
    }
}
