package io.ibmad.attribute;

import io.ibmad.failure.MalformedMadException;
import java.util.List;

/**
 * One kind of attribute. Passed to a query, it selects both the attribute ID and the type of the result. Each
 * attribute class has its own as the constant {@code TYPE}, made by a {@link Layout}.
 *
 * @param <A> the attribute class
 */
public sealed interface AttributeType<A extends Attribute<A>> permits DeclaredType {
    /** The name in the InfiniBand specification. */
    String name();

    /** The attribute ID within its management class, or 0 for a header or a part of an attribute. */
    int id();

    /** The size in bytes. */
    int size();

    /** The fields, in the order in which they print. */
    List<Field<A>> fields();

    /** Decodes the attribute at the start of {@code bytes}, as {@link #decode(byte[], int)} does. */
    default A decode(byte[] bytes) {
        return decode(bytes, 0);
    }

    /**
     * Decodes the attribute that starts at {@code bytes[offset]}. The result keeps its own copy, and none of its
     * accessors can fail.
     *
     * @throws MalformedMadException if the bytes end before the attribute does
     */
    A decode(byte[] bytes, int offset);

    /** Starts an attribute with every field zero. */
    default AttributeBuilder<A> builder() {
        return new AttributeBuilder<>(this, new byte[size()]);
    }
}
