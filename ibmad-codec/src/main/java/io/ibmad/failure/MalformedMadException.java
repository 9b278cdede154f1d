package io.ibmad.failure;

/** Bytes are not what they should be: too short, cut off in a record, or the answer to another question. */
public final class MalformedMadException extends IbmadException {
    private static final long serialVersionUID = 1;

    /** Creates the exception from the parts of its message. */
    public MalformedMadException(String operation, String target, String problem) {
        super(operation, target, problem, "");
    }
}
