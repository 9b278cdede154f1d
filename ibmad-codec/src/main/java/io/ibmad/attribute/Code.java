package io.ibmad.attribute;

import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * The value of a field that holds one of a few named codes, such as a port state or a link width. Like an enum, each
 * subclass has exactly one instance for each code, so {@code ==} compares them. Unlike an enum, it also has an instance
 * for each code that is newer than this library, which prints as a number and encodes again unchanged.
 */
public abstract class Code {
    private final int code;

    /** A subclass keeps its constructor private, and hands out its instances from a static method {@code of}. */
    protected Code(int code) {
        this.code = code;
    }

    /** Fills a subclass's table with the instance for each code, and returns it. */
    protected static <C extends Code> C[] instances(C[] table, IntFunction<C> constructor) {
        Arrays.setAll(table, constructor);
        return table;
    }

    /** The value on the wire. */
    public final int code() {
        return code;
    }

    /** Depends on the code alone, so that a hashed collection has the same order in every run. */
    @Override
    @SuppressWarnings("EqualsHashCode") // With one instance for each code, equality is identity.
    public final int hashCode() {
        return code;
    }
}
