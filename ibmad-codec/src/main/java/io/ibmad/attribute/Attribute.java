package io.ibmad.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.address.Gid;
import io.ibmad.attribute.Format.Plain;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An immutable wire structure. It keeps its bytes, so reserved bits and codes newer than this library encode again
 * unchanged. Every number is unsigned: a 64-bit one may look negative in a {@code long}.
 *
 * @param <A> the attribute class itself
 */
public abstract class Attribute<A extends Attribute<A>> {
    private static final int LABEL_COLUMNS = 32;
    private static final String HIDDEN = "<not displayed>";

    private final byte[] bytes;

    /** Takes over an array of the type's size, which nothing else may refer to. */
    protected Attribute(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The attribute's ID, size and fields. */
    public abstract AttributeType<A> type();

    /** Reads a field of at most 64 bits. */
    public final long get(Field<A> field) {
        return field.get(bytes, 0);
    }

    /** Reads a field of at most 31 bits. */
    protected final int getInt(Field<A> field) {
        return (int) field.getNumber(bytes, 0);
    }

    /** Reads a one-bit field. */
    protected final boolean getFlag(Field<A> field) {
        return field.getNumber(bytes, 0) != 0;
    }

    /** Copies out a field of whole bytes. */
    public final byte[] getBytes(Field<A> field) {
        int start = firstByte(field);
        return Arrays.copyOfRange(bytes, start, start + field.width() / 8);
    }

    /** Reads a 128-bit field as a GID. */
    protected final Gid getGid(Field<A> field) {
        ByteBuffer gid = ByteBuffer.wrap(bytes, firstByte(field), field.width() / 8);
        return new Gid(gid.getLong(), gid.getLong());
    }

    /** Reads a text field up to its first NUL, if it has one. Remote hosts choose such text. */
    protected final String getText(Field<A> field) {
        int start = firstByte(field);
        int length = 0;
        while (length < field.width() / 8 && bytes[start + length] != 0) {
            length++;
        }
        return new String(bytes, start, length, UTF_8);
    }

    /** Returns the wire bytes. */
    public final byte[] encode() {
        return bytes.clone();
    }

    /** Writes the wire bytes into {@code target}, starting at {@code offset}. */
    public final void encode(byte[] target, int offset) {
        System.arraycopy(bytes, 0, target, offset, bytes.length);
    }

    /** Starts a changed copy. */
    public final AttributeBuilder<A> toBuilder() {
        return new AttributeBuilder<>(type(), encode());
    }

    /** Prints one field's value on one line, hiding a key unless {@code showKeys} is set. */
    public final String print(Field<A> field, boolean showKeys) {
        // A switch on types would generate a class on its first call, which a short command cannot afford.
        Format format = field.format();
        if (format instanceof Format.Typed typed) {
            return typed.decoder().apply(getInt(field)).toString();
        }
        if (format instanceof Format.Coded coded) {
            return coded.printer().apply(get(field));
        }
        if (format instanceof Format.Flags) {
            return Numbers.hex(get(field), 1);
        }
        return switch ((Plain) format) {
            case DECIMAL, COUNTER -> Long.toUnsignedString(get(field));
            case HEX, COUNTER_SELECT -> hex(field);
            case KEY -> showKeys ? hex(field) : HIDDEN;
            case GID -> getGid(field).toString();
            case TEXT -> Text.printable(getText(field));
            case BYTES -> HexFormat.of().formatHex(getBytes(field));
        };
    }

    /** Prints every field on a line of its own, as infiniband-diags does, with keys hidden. */
    public final String dump() {
        return dump(type().fields(), false);
    }

    /** Prints the chosen fields as {@link #dump()} does, hiding keys unless {@code showKeys} is set. */
    public final String dump(List<Field<A>> fields, boolean showKeys) {
        StringBuilder text = new StringBuilder();
        for (Field<A> field : fields) {
            text.append(field.label())
                    .append(':')
                    .repeat('.', Math.max(0, LABEL_COLUMNS - field.label().length()))
                    .append(print(field, showKeys))
                    .append('\n');
            if (field.format() instanceof Format.Flags flags) {
                flags.names()
                        .apply(get(field))
                        .forEach(name -> text.append("\t\t\t\t").append(name).append('\n'));
            }
        }
        return text.toString();
    }

    private String hex(Field<A> field) {
        return field.isNumber()
                ? Numbers.hex(get(field), (field.width() + 7) / 8 * 2)
                : "0x" + HexFormat.of().formatHex(getBytes(field));
    }

    static int firstByte(Field<?> field) {
        if (field.offset() % 8 != 0 || field.width() % 8 != 0) {
            throw new IllegalArgumentException(field + " does not consist of whole bytes");
        }
        return field.offset() / 8;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Attribute<?> attribute
                && type().equals(attribute.type())
                && Arrays.equals(bytes, attribute.bytes);
    }

    @Override
    public final int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Prints every field on one line, with keys hidden. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", type().name() + "[", "]");
        for (Field<A> field : type().fields()) {
            text.add(field.name() + "=" + print(field, false));
        }
        return text.toString();
    }
}
