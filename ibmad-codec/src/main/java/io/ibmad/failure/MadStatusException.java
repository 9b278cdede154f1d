package io.ibmad.failure;

/** The agent answered, with a status other than success. */
public final class MadStatusException extends IbmadException {
    private static final long serialVersionUID = 1;

    private final MadStatus status;

    /** Creates the exception from the parts of its message. */
    public MadStatusException(MadStatus status, String operation, String target, String problem, String remedy) {
        super(operation, target, problem, remedy);
        this.status = status;
    }

    /** The status of the reply. */
    public MadStatus status() {
        return status;
    }
}
