package io.ibmad.internal.sim.wire;

import io.ibmad.failure.MadStatus;

/** Ends the handling of a request. The {@link Network} answers it with this status. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final MadStatus status;

    public Refusal(MadStatus status) {
        super(null, null, false, false);
        this.status = status;
    }

    public MadStatus status() {
        return status;
    }

    /** Refuses an attribute that the node does not have. */
    public static void unlessSupported(boolean supported) throws Refusal {
        if (!supported) {
            throw new Refusal(MadStatus.UNSUPPORTED_ATTRIBUTE);
        }
    }

    /** Refuses a field or modifier. */
    public static void unlessValid(boolean valid) throws Refusal {
        if (!valid) {
            throw new Refusal(MadStatus.INVALID_FIELD);
        }
    }
}
