package io.ibmad.cli.smp;

import io.ibmad.internal.codec.Numbers;

/** Reads arguments that fill all 32 bits of a field, and so do not fit an {@code int}. */
final class Unsigned32 {
    private Unsigned32() {}

    static long parse(String what, String text) {
        long value = Numbers.parse(what, text);
        if (value >>> Integer.SIZE != 0) {
            throw new IllegalArgumentException(what + " " + Long.toUnsignedString(value) + " does not fit 32 bits");
        }
        return value;
    }
}
