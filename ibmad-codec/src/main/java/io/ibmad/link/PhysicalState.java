package io.ibmad.link;

import io.ibmad.internal.codec.Numbers;

/**
 * The physical state of a port.
 *
 * @param code the four bits of PortInfo:PortPhysicalState
 */
public record PhysicalState(int code) {
    /** Silent until the peer calls. */
    public static final PhysicalState SLEEP = new PhysicalState(1);

    /** Looking for a peer: the state of an uncabled port. */
    public static final PhysicalState POLLING = new PhysicalState(2);

    /** Switched off by an administrator. */
    public static final PhysicalState DISABLED = new PhysicalState(3);

    /** Trained, and able to carry packets. */
    public static final PhysicalState LINK_UP = new PhysicalState(5);

    /** Refuses a code that does not fit four bits. */
    public PhysicalState {
        Numbers.checkRange("physical state", code, 0, 15);
    }

    @Override
    public String toString() {
        return switch (code) {
            case 0 -> "NoChange";
            case 1 -> "Sleep";
            case 2 -> "Polling";
            case 3 -> "Disabled";
            case 4 -> "PortConfigurationTraining";
            case 5 -> "LinkUp";
            case 6 -> "LinkErrorRecovery";
            case 7 -> "PhyTest";
            default -> "?(" + code + ")";
        };
    }
}
