package io.ibmad.sa;

import io.ibmad.internal.codec.Numbers;

/** How a query compares an MTU, a rate or a packet lifetime with the value that it gives. */
public enum Selector {
    /** More than the value. */
    GREATER_THAN,
    /** Less than the value. */
    LESS_THAN,
    /** The value itself. */
    EXACTLY,
    /** The largest MTU or rate, or the shortest lifetime, whatever the value. */
    BEST;

    /** The selector with these two bits. */
    public static Selector of(int code) {
        return values()[Numbers.checkRange("selector", code, 0, 3)];
    }

    /** The two bits on the wire. */
    public int code() {
        return switch (this) {
            case GREATER_THAN -> 0;
            case LESS_THAN -> 1;
            case EXACTLY -> 2;
            case BEST -> 3;
        };
    }
}
