package io.ibmad.sa;

import io.ibmad.attribute.Format;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.link.Mtu;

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

    /** Marks and prints a field that holds a selector. */
    public static final Format FORMAT = new Format.Coded(code -> of((int) code).toString());

    /** Marks and prints a field that holds an MTU after a selector. */
    public static final Format MTU_FORMAT =
            new Format.Coded(code -> Mtu.of((int) code).toString());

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

    boolean accepts(double actual, double wanted) {
        return switch (this) {
            case GREATER_THAN -> actual > wanted;
            case LESS_THAN -> actual < wanted;
            case EXACTLY -> actual == wanted;
            case BEST -> true;
        };
    }
}
