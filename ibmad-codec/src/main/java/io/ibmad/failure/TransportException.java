package io.ibmad.failure;

/** The local device refused one operation. Others may still work. */
public final class TransportException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public TransportException(String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
    }
}
