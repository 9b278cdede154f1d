package io.ibmad.link;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;

/** The largest payload of a packet. The codes run from 1 for 256 bytes to 5 for 4096. */
public final class Mtu extends Code {
    private static final Mtu[] ALL = instances(new Mtu[64], Mtu::new);

    private Mtu(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit six bits. */
    public static Mtu of(int code) {
        return ALL[Numbers.checkRange("MTU code", code, 0, 63)];
    }

    /** The MTU of 256, 512, 1024, 2048 or 4096 bytes. */
    public static Mtu ofBytes(int bytes) {
        if (bytes < 256 || bytes > 4096 || Integer.bitCount(bytes) != 1) {
            throw new IllegalArgumentException("MTU " + bytes + " is none of 256, 512, 1024, 2048 and 4096");
        }
        return of(Integer.numberOfTrailingZeros(bytes / 128));
    }

    /** The size in bytes, or 0 if the code is unknown. */
    public int bytes() {
        return code() >= 1 && code() <= 5 ? 128 << code() : 0;
    }

    /** Prints the size in bytes. */
    @Override
    public String toString() {
        return bytes() == 0 ? "?(" + code() + ")" : Integer.toString(bytes());
    }
}
