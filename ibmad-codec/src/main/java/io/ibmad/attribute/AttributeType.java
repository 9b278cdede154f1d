package io.ibmad.attribute;

import io.ibmad.failure.MalformedMadException;
import java.util.List;
import java.util.function.Function;

/**
 * One kind of attribute. Passed to a query, it selects both the attribute ID and the type of the result. Each
 * attribute class has its own as the constant {@code TYPE}.
 *
 * @param <A> the attribute class
 * @param name the name in the InfiniBand specification
 * @param id the attribute ID within its management class, or 0 for a header
 * @param size in bytes
 * @param fields in the order in which they print
 * @param constructor wraps an array of {@code size} bytes, which {@link #decode(byte[])} has copied for it
 */
public record AttributeType<A extends Attribute<A>>(
        String name, int id, int size, List<Field<A>> fields, Function<byte[], A> constructor) {

    /** Refuses a field that reaches past the end. */
    public AttributeType {
        fields = List.copyOf(fields);
        for (Field<A> field : fields) {
            if (size < Long.BYTES || field.offset() + field.width() > 8 * size) {
                throw new IllegalArgumentException(field + " does not fit the " + size + " bytes of " + name);
            }
        }
    }

    /** Returns {@link #decode(byte[])}. The constructor itself stays hidden, since it would share the caller's array. */
    @Override
    public Function<byte[], A> constructor() {
        return this::decode;
    }

    /** Decodes the attribute at the start of {@code bytes}, as {@link #decode(byte[], int)} does. */
    public A decode(byte[] bytes) {
        return decode(bytes, 0);
    }

    /**
     * Decodes the attribute that starts at {@code bytes[offset]}. The result keeps its own copy, and none of its
     * accessors can fail.
     *
     * @throws MalformedMadException if the bytes end before the attribute does
     */
    public A decode(byte[] bytes, int offset) {
        if (bytes.length - offset < size) {
            throw tooShort(bytes.length - offset);
        }
        // Unlike copyOfRange, this gives the JIT a constant length, which nearly halves the time to decode PortInfo.
        byte[] copy = new byte[size];
        System.arraycopy(bytes, offset, copy, 0, size);
        return constructor.apply(copy);
    }

    /** Starts an attribute with every field zero. */
    public AttributeBuilder<A> builder() {
        return new AttributeBuilder<>(this, new byte[size]);
    }

    private MalformedMadException tooShort(int available) {
        return new MalformedMadException("decode", name, "it needs " + size + " bytes and got " + available);
    }

    @Override
    public String toString() {
        return name;
    }
}
