package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.failure.MadStatus;
import io.ibmad.mad.MadHeader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one register, or one page of it, is read. A request is the register with its index fields set, and the reply is
 * the same structure, filled. It travels in blocks, as a Get whose modifier is the register's ID. Every field that this
 * library reads lies in the first block.
 *
 * @param <R> the register
 * @param page what selects this page, if the register has several
 * @param index the fields that a request may set. The first says which port, sensor or fan is meant.
 */
public record Access<R extends Attribute<R>>(
        AttributeType<R> type, @Nullable Page<R> page, List<Field<R>> index) {
    /** A field that selects a page, and its value. */
    public record Page<R>(Field<R> selector, int value) {}

    /** The attribute of class 0x0a that carries a block of a register. */
    public static final int ATTRIBUTE_ID = 0x0051;

    /** The number of the block, at its offset in the MAD. */
    public static final Field<MadHeader> BLOCK = new Field<>("Block", "Block", 256, 16, Format.Plain.DECIMAL);

    /** The byte of the MAD at which a block starts. */
    public static final int OFFSET = 36;

    /** The bytes of a register that one MAD carries. */
    public static final int BLOCK_SIZE = MadHeader.MAD_SIZE - OFFSET;

    /** The status by which firmware says that it has no such register. */
    public static final MadStatus UNSUPPORTED_REGISTER = MadStatus.of(0x0014);

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only copied.
    static <R extends Attribute<R>> Access<R> of(AttributeType<R> type, Field<R>... index) {
        return new Access<>(type, null, List.of(index));
    }

    Access<R> where(Field<R> selector, int value) {
        return new Access<>(type, new Page<>(selector, value), index);
    }

    /** Declares {@code count} equal fields that start {@code stride} bits apart, such as one for each lane. */
    static <R extends Attribute<R>> List<Field<R>> series(
            Layout<R> layout, String name, int offset, int width, int count, int stride) {
        return IntStream.range(0, count)
                .mapToObj(i -> layout.decimal(name + i, offset + i * stride, width))
                .toList();
    }

    /** Writes a request into a MAD that is zero after its header, with one value for each index field. */
    public void writeRequest(byte[] mad, int... values) {
        if (page != null) {
            page.selector().set(mad, OFFSET, page.value());
        }
        for (int i = 0; i < values.length; i++) {
            index.get(i).set(mad, OFFSET, values[i]);
        }
    }

    /** Whether a request or a reply is about this register and page. */
    public boolean isSelectedBy(byte[] mad) {
        return MadHeader.ATTRIBUTE_MODIFIER.get(mad, 0) == type.id()
                && (page == null || page.selector().get(mad, OFFSET) == page.value());
    }

    /** Whether a request is for this register and page, and has no bit set but those of its index fields. */
    boolean isPlainlyRequestedBy(byte[] mad) {
        if (!isSelectedBy(mad)) {
            return false;
        }
        byte[] plain = new byte[MadHeader.MAD_SIZE];
        writeRequest(plain);
        BLOCK.set(plain, 0, BLOCK.get(mad, 0));
        index.forEach(field -> field.set(plain, OFFSET, field.get(mad, OFFSET)));
        int from = BLOCK.offset() / Byte.SIZE;
        return Arrays.equals(mad, from, plain.length, plain, from, plain.length);
    }
}
