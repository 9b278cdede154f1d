package io.ibmad.attribute;

import io.ibmad.failure.MalformedMadException;
import java.util.List;
import java.util.function.Function;

/**
 * The one implementation of {@link AttributeType}. It is a record so that the JIT trusts its components, and hidden
 * because a record shows them all.
 *
 * @param constructor wraps an array without copying it, so it must never get one that a caller still holds
 */
record DeclaredType<A extends Attribute<A>>(
        String name, int id, int size, List<Field<A>> fields, Function<byte[], A> constructor)
        implements AttributeType<A> {

    /** Refuses a field that reaches past the end. */
    DeclaredType {
        fields = List.copyOf(fields);
        for (Field<A> field : fields) {
            if (size < Long.BYTES || field.offset() + field.width() > 8 * size) {
                throw new IllegalArgumentException(field + " does not fit the " + size + " bytes of " + name);
            }
        }
    }

    @Override
    public A decode(byte[] bytes, int offset) {
        if (bytes.length - offset < size) {
            throw tooShort(bytes.length - offset);
        }
        // Unlike copyOfRange, this gives the JIT a constant length, which nearly halves the time to decode PortInfo.
        byte[] copy = new byte[size];
        System.arraycopy(bytes, offset, copy, 0, size);
        return constructor.apply(copy);
    }

    private MalformedMadException tooShort(int available) {
        return new MalformedMadException("decode", name, "it needs " + size + " bytes and got " + available);
    }

    @Override
    public String toString() {
        return name;
    }
}
