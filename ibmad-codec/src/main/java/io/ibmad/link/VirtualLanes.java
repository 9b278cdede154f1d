package io.ibmad.link;

import io.ibmad.internal.codec.Numbers;

/**
 * The virtual lanes that carry a port's data.
 *
 * @param code the four bits of PortInfo:VLCap or PortInfo:OperationalVLs
 */
public record VirtualLanes(int code) {
    /** Refuses a code that does not fit four bits. */
    public VirtualLanes {
        Numbers.checkRange("virtual lanes code", code, 0, 15);
    }

    /** 1, 2, 4, 8 or 15; 0 if the code is unknown. */
    public int count() {
        return code >= 1 && code <= 5 ? Math.min(15, 1 << (code - 1)) : 0;
    }

    /** Prints {@code VL0-7}. */
    @Override
    public String toString() {
        return switch (count()) {
            case 0 -> "?(" + code + ")";
            case 1 -> "VL0";
            default -> "VL0-" + (count() - 1);
        };
    }
}
