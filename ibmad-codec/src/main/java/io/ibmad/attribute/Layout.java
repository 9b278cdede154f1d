package io.ibmad.attribute;

import io.ibmad.attribute.Format.Coded;
import io.ibmad.attribute.Format.Plain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/**
 * Collects the fields of a structure while its class initialises, so that each is written once. Fields print in the
 * order of their declaration. Offsets and widths are in bits.
 *
 * @param <A> the structure
 */
public final class Layout<A extends Attribute<A>> {
    private final List<Field<A>> fields = new ArrayList<>();

    /** Starts with no fields. */
    public Layout() {}

    /** Declares a number that prints in decimal. */
    public Field<A> decimal(String name, int offset, int width) {
        return field(name, offset, width, Plain.DECIMAL);
    }

    /** Declares a number that prints in hexadecimal. */
    public Field<A> hex(String name, int offset, int width) {
        return field(name, offset, width, Plain.HEX);
    }

    /** Declares a {@linkplain Plain#COUNTER counter}. */
    public Field<A> counter(String name, int offset, int width) {
        return field(name, offset, width, Plain.COUNTER);
    }

    /** Declares the {@linkplain Plain#COUNTER_SELECT bits that select counters} for a reset. */
    public Field<A> counterSelect(String name, int offset, int width) {
        return field(name, offset, width, Plain.COUNTER_SELECT);
    }

    /** Declares a code that has a class of its own, as in {@code typed("Rate", 442, 6, Rate.class, Rate::of)}. */
    public <T> Field<A> typed(String name, int offset, int width, Class<T> type, IntFunction<T> decoder) {
        return field(name, offset, width, new Format.Typed(type, decoder));
    }

    /** Declares a number that prints by a rule of its own. */
    public Field<A> coded(String name, int offset, int width, LongFunction<String> printer) {
        return field(name, offset, width, new Coded(printer));
    }

    /**
     * Declares a field of any format.
     *
     * @param name the specification's name, followed by {@code /} and the label if infiniband-diags uses another, as
     *     in {@code "PortState/LinkState"}
     */
    public Field<A> field(String name, int offset, int width, Format format) {
        int slash = name.indexOf('/');
        Field<A> field = new Field<>(
                slash < 0 ? name : name.substring(0, slash), name.substring(slash + 1), offset, width, format);
        fields.add(field);
        return field;
    }

    /** Declares {@code count} equal fields in a row, such as a table's entries, each named with its index from 0. */
    public List<Field<A>> entries(String name, int offset, int width, int count, Format format) {
        List<Field<A>> entries = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            entries.add(field(name + index, offset + index * width, width, format));
        }
        return List.copyOf(entries);
    }

    /**
     * Ends the declaration.
     *
     * @param id the attribute ID, or 0 for a header
     * @param size in bytes, at least 8
     * @param constructor wraps an array that nothing else refers to
     */
    public AttributeType<A> type(String name, int id, int size, Function<byte[], A> constructor) {
        return new DeclaredType<>(name, id, size, List.copyOf(fields), constructor);
    }
}
