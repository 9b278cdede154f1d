package io.ibmad.link;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;

/** The physical state of a port: PortInfo:PortPhysicalState. */
public final class PhysicalState extends Code {
    private static final PhysicalState[] ALL = instances(new PhysicalState[16], PhysicalState::new);

    /** Silent until the peer calls. */
    public static final PhysicalState SLEEP = of(1);

    /** Looking for a peer: the state of an uncabled port. */
    public static final PhysicalState POLLING = of(2);

    /** Switched off by an administrator. */
    public static final PhysicalState DISABLED = of(3);

    /** Trained, and able to carry packets. */
    public static final PhysicalState LINK_UP = of(5);

    private PhysicalState(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit four bits. */
    public static PhysicalState of(int code) {
        return ALL[Numbers.checkRange("physical state", code, 0, 15)];
    }

    @Override
    public String toString() {
        return switch (code()) {
            case 0 -> "NoChange";
            case 1 -> "Sleep";
            case 2 -> "Polling";
            case 3 -> "Disabled";
            case 4 -> "PortConfigurationTraining";
            case 5 -> "LinkUp";
            case 6 -> "LinkErrorRecovery";
            case 7 -> "PhyTest";
            default -> "?(" + code() + ")";
        };
    }
}
