package io.ibmad.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.address.Gid;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Builds any attribute from its field constants. A value too wide for its field is refused with an {@link
 * IllegalArgumentException}, never cut.
 *
 * @param <A> the attribute class
 */
public final class AttributeBuilder<A extends Attribute<A>> {
    private final AttributeType<A> type;
    private final byte[] bytes;

    AttributeBuilder(AttributeType<A> type, byte[] bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    /** Sets a field to an unsigned number. */
    public AttributeBuilder<A> set(Field<A> field, long value) {
        field.set(bytes, 0, value);
        return this;
    }

    /** Sets a flag. */
    public AttributeBuilder<A> set(Field<A> field, boolean value) {
        return set(field, value ? 1 : 0);
    }

    /** Sets a 128-bit field to a GID. */
    public AttributeBuilder<A> set(Field<A> field, Gid value) {
        return set(
                field,
                ByteBuffer.allocate(16)
                        .putLong(value.prefix())
                        .putLong(value.interfaceId())
                        .array());
    }

    /** Sets a text field, in UTF-8. */
    public AttributeBuilder<A> set(Field<A> field, String value) {
        return set(field, value.getBytes(UTF_8));
    }

    /** Sets a field of whole bytes, filling what the value leaves with zeros. */
    public AttributeBuilder<A> set(Field<A> field, byte[] value) {
        int start = Attribute.firstByte(field);
        int length = field.width() / 8;
        if (value.length > length) {
            throw new IllegalArgumentException(field + " has " + length + " bytes and cannot hold " + value.length);
        }
        System.arraycopy(value, 0, bytes, start, value.length);
        Arrays.fill(bytes, start + value.length, start + length, (byte) 0);
        return this;
    }

    /** Returns the attribute. The builder stays usable. */
    public A build() {
        return type.decode(bytes);
    }
}
