package io.ibmad.smp;

import io.ibmad.internal.codec.Numbers;

/**
 * The role of a subnet manager.
 *
 * @param code the four bits of SMInfo:SMState
 */
public record SmState(int code) {
    /** Switched off by the master. */
    public static final SmState NOT_ACTIVE = new SmState(0);

    /** Looking for other managers. */
    public static final SmState DISCOVERING = new SmState(1);

    /** Watching the master, ready to take over. */
    public static final SmState STANDBY = new SmState(2);

    /** In charge of the subnet. */
    public static final SmState MASTER = new SmState(3);

    /** Refuses a code that does not fit four bits. */
    public SmState {
        Numbers.checkRange("subnet manager state", code, 0, 15);
    }

    @Override
    public String toString() {
        return switch (code) {
            case 0 -> "NotActive";
            case 1 -> "Discovering";
            case 2 -> "Standby";
            case 3 -> "Master";
            default -> "?(" + code + ")";
        };
    }
}
