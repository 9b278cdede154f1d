package io.ibmad.link;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;

/** The logical state of a port: PortInfo:PortState. */
public final class PortState extends Code {
    private static final PortState[] ALL = instances(new PortState[16], PortState::new);

    /** No link. */
    public static final PortState DOWN = of(1);

    /** The link is up and carries only subnet management; no subnet manager has configured it. */
    public static final PortState INIT = of(2);

    /** Configured, and about to become active. */
    public static final PortState ARMED = of(3);

    /** Carries all traffic. */
    public static final PortState ACTIVE = of(4);

    private PortState(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit four bits. */
    public static PortState of(int code) {
        return ALL[Numbers.checkRange("port state", code, 0, 15)];
    }

    /** Whether the port has a link, configured or not. */
    public boolean isUp() {
        return code() > DOWN.code();
    }

    /** Whether the port carries all traffic. Linux's ActiveDefer (5), a brief recovery, counts. */
    public boolean isActive() {
        return code() == ACTIVE.code() || code() == 5;
    }

    @Override
    public String toString() {
        return switch (code()) {
            case 0 -> "NoChange";
            case 1 -> "Down";
            case 2 -> "Initialize";
            case 3 -> "Armed";
            case 4 -> "Active";
            default -> "?(" + code() + ")";
        };
    }
}
