package io.ibmad.attribute;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/** What kind of value a field holds. How the value prints follows from that. */
public sealed interface Format {
    /** The kinds that need no table of names. */
    enum Plain implements Format {
        /** An unsigned decimal number. */
        DECIMAL,
        /** {@code 0x} and two digits for each byte that the field needs. */
        HEX,
        /** A count of events, which sticks at its highest value and adds up over ports. It prints in decimal. */
        COUNTER,
        /** One bit for each counter that a Set resets. It prints as {@link #HEX} does. */
        COUNTER_SELECT,
        /** A secret such as an M_Key: hidden in dumps unless asked for. */
        KEY,
        /** A 128-bit GID. */
        GID,
        /** UTF-8 text that ends at the first NUL or the end of the field. */
        TEXT,
        /** Bytes as hex digits, with no prefix. */
        BYTES
    }

    /**
     * A code that has a class of its own, such as a rate, and prints as an instance of that class does.
     *
     * @param type the class
     * @param decoder must return an instance for every code that fits the field
     */
    record Typed(Class<?> type, IntFunction<?> decoder) implements Format {}

    /**
     * A number that prints by a rule of its own.
     *
     * @param printer must print every value, known or not
     */
    record Coded(LongFunction<String> printer) implements Format {}

    /**
     * A mask that prints in hex, followed in a dump by a line for each bit that is set.
     *
     * @param names of the known bits that a value has
     */
    record Flags(LongFunction<List<String>> names) implements Format {}
}
