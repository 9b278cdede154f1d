package io.ibmad.smp;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;

/** The role of a subnet manager: SMInfo:SMState. */
public final class SmState extends Code {
    private static final SmState[] ALL = instances(new SmState[16], SmState::new);

    /** Switched off by the master. */
    public static final SmState NOT_ACTIVE = of(0);

    /** Looking for other managers. */
    public static final SmState DISCOVERING = of(1);

    /** Watching the master, ready to take over. */
    public static final SmState STANDBY = of(2);

    /** In charge of the subnet. */
    public static final SmState MASTER = of(3);

    private SmState(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit four bits. */
    public static SmState of(int code) {
        return ALL[Numbers.checkRange("subnet manager state", code, 0, 15)];
    }

    @Override
    public String toString() {
        return switch (code()) {
            case 0 -> "NotActive";
            case 1 -> "Discovering";
            case 2 -> "Standby";
            case 3 -> "Master";
            default -> "?(" + code() + ")";
        };
    }
}
