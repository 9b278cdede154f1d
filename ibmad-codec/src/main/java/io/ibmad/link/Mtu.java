package io.ibmad.link;

import io.ibmad.internal.codec.Numbers;

/**
 * The largest payload of a packet.
 *
 * @param code 1 for 256 bytes, up to 5 for 4096
 */
public record Mtu(int code) {
    /** Refuses a code that does not fit six bits. */
    public Mtu {
        Numbers.checkRange("MTU code", code, 0, 63);
    }

    /** The MTU of 256, 512, 1024, 2048 or 4096 bytes. */
    public static Mtu ofBytes(int bytes) {
        if (bytes < 256 || bytes > 4096 || Integer.bitCount(bytes) != 1) {
            throw new IllegalArgumentException("MTU " + bytes + " is none of 256, 512, 1024, 2048 and 4096");
        }
        return new Mtu(Integer.numberOfTrailingZeros(bytes / 128));
    }

    /** The size in bytes, or 0 if the code is unknown. */
    public int bytes() {
        return code >= 1 && code <= 5 ? 128 << code : 0;
    }

    /** Prints the size in bytes. */
    @Override
    public String toString() {
        return bytes() == 0 ? "?(" + code + ")" : Integer.toString(bytes());
    }
}
