package io.ibmad.failure;

/** The request would change a device or the subnet administrator's data, and writes are not allowed. It was not sent. */
public final class ReadOnlyException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public ReadOnlyException(String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
    }
}
