package io.ibmad.link;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;

/** The virtual lanes that carry a port's data: PortInfo:VLCap or PortInfo:OperationalVLs. */
public final class VirtualLanes extends Code {
    private static final VirtualLanes[] ALL = instances(new VirtualLanes[16], VirtualLanes::new);

    private VirtualLanes(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit four bits. */
    public static VirtualLanes of(int code) {
        return ALL[Numbers.checkRange("virtual lanes code", code, 0, 15)];
    }

    /** 1, 2, 4, 8 or 15; 0 if the code is unknown. */
    public int count() {
        return code() >= 1 && code() <= 5 ? Math.min(15, 1 << (code() - 1)) : 0;
    }

    /** Prints {@code VL0-7}. */
    @Override
    public String toString() {
        return switch (count()) {
            case 0 -> "?(" + code() + ")";
            case 1 -> "VL0";
            default -> "VL0-" + (count() - 1);
        };
    }
}
