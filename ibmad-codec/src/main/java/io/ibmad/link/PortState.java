package io.ibmad.link;

import io.ibmad.internal.codec.Numbers;

/**
 * The logical state of a port.
 *
 * @param code the four bits of PortInfo:PortState
 */
public record PortState(int code) {
    /** No link. */
    public static final PortState DOWN = new PortState(1);

    /** The link is up and carries only subnet management; no subnet manager has configured it. */
    public static final PortState INIT = new PortState(2);

    /** Configured, and about to become active. */
    public static final PortState ARMED = new PortState(3);

    /** Carries all traffic. */
    public static final PortState ACTIVE = new PortState(4);

    /** Refuses a code that does not fit four bits. */
    public PortState {
        Numbers.checkRange("port state", code, 0, 15);
    }

    /** Whether the port has a link, configured or not. */
    public boolean isUp() {
        return code > DOWN.code;
    }

    /** Whether the port carries all traffic. Linux's ActiveDefer (5), a brief recovery, counts. */
    public boolean isActive() {
        return code == ACTIVE.code || code == 5;
    }

    @Override
    public String toString() {
        return switch (code) {
            case 0 -> "NoChange";
            case 1 -> "Down";
            case 2 -> "Initialize";
            case 3 -> "Armed";
            case 4 -> "Active";
            default -> "?(" + code + ")";
        };
    }
}
