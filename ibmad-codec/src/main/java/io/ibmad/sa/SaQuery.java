package io.ibmad.sa;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.link.Mtu;
import io.ibmad.mad.MadHeader;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Selects records by the values of their fields. Each {@code where} returns a new query, and sets the field's bits in
 * the component mask. A value that does not fit its field is refused with an {@link IllegalArgumentException}.
 *
 * {@snippet :
 * SaQuery<LinkRecord> links = SaQuery.of(LinkRecord.TYPE).where(LinkRecord.FROM_LID, 7);
 * }
 *
 * @param <R> the record class
 */
public final class SaQuery<R extends SaRecord<R>> {
    private final R template;
    private final long componentMask;
    private final int modifier;
    private final BitSet componentStarts;
    private final List<Field<R>> fields;

    private SaQuery(R template, long componentMask, int modifier, BitSet componentStarts) {
        this.template = template;
        this.componentMask = componentMask;
        this.modifier = modifier;
        this.componentStarts = componentStarts;
        this.fields = template.type().fields().stream().filter(this::has).toList();
    }

    /** Selects every record of a type. */
    public static <R extends SaRecord<R>> SaQuery<R> of(AttributeType<R> type) {
        R blank = type.builder().build();
        return new SaQuery<>(blank, 0, 0, blank.componentStarts());
    }

    /**
     * Decodes the query in a request.
     *
     * @throws io.ibmad.failure.MalformedMadException if the MAD ends before the record does
     */
    public static <R extends SaRecord<R>> SaQuery<R> decode(AttributeType<R> type, byte[] mad) {
        long mask = SaHeader.TYPE.decode(mad).componentMask();
        R template = type.decode(mad, SaHeader.SIZE);
        return new SaQuery<>(
                template, mask, (int) MadHeader.ATTRIBUTE_MODIFIER.get(mad, 0), template.componentStarts());
    }

    /** Writes the attribute modifier, the component mask and the record into a request. */
    public void encode(byte[] mad) {
        MadHeader.ATTRIBUTE_MODIFIER.set(mad, 0, Integer.toUnsignedLong(modifier));
        SaHeader.COMPONENT_MASK.set(mad, 0, componentMask);
        template.encode(mad, SaHeader.SIZE);
    }

    /** Asks for a number. An MTU, rate or lifetime must match exactly, unless the query sets its selector too. */
    public SaQuery<R> where(Field<R> field, long value) {
        SaQuery<R> query = with(field, template.toBuilder().set(field, value));
        // The subnet administrator ignores a value that comes without its selector.
        return selectorOf(field)
                .filter(selector -> !has(selector))
                .map(selector -> query.where(selector, Selector.EXACTLY.code()))
                .orElse(query);
    }

    /** Asks for a flag. */
    public SaQuery<R> where(Field<R> field, boolean value) {
        return where(field, value ? 1 : 0);
    }

    /** Asks for a LID. */
    public SaQuery<R> where(Field<R> field, Lid value) {
        return where(checkWidth(field, 16, "LID"), value.value());
    }

    /** Asks for a GUID. */
    public SaQuery<R> where(Field<R> field, Guid value) {
        return where(checkWidth(field, 64, "GUID"), value.value());
    }

    /** Asks for a GID. */
    public SaQuery<R> where(Field<R> field, Gid value) {
        return with(field, template.toBuilder().set(checkWidth(field, 128, "GID"), value));
    }

    /** Asks for a text, all of it. */
    public SaQuery<R> where(Field<R> field, String value) {
        return with(field, template.toBuilder().set(field, value));
    }

    /** Asks for a partition. */
    public SaQuery<R> where(Field<R> field, PKey value) {
        return where(checkWidth(field, 16, "P_Key"), value.value());
    }

    /** Asks for an MTU that compares in this way with the value. */
    public SaQuery<R> where(Field<R> field, Selector selector, Mtu value) {
        return select(field, selector, value.code(), Selector.MTU_FORMAT, "MTU");
    }

    /** Asks for a rate that compares in this way with the value. */
    public SaQuery<R> where(Field<R> field, Selector selector, Rate value) {
        return select(field, selector, value.code(), Rate.FORMAT, "rate");
    }

    /** Asks for a packet lifetime that compares in this way with the value. */
    public SaQuery<R> where(Field<R> field, Selector selector, PacketLifetime value) {
        return select(field, selector, value.code(), PacketLifetime.FORMAT, "packet lifetime");
    }

    /** The kind of record selected. */
    public AttributeType<R> type() {
        return template.type();
    }

    /** The values asked for. Only the fields that the query {@link #has} mean anything. */
    public R template() {
        return template;
    }

    /** One bit for each field that is set, numbered as in the specification. */
    public long componentMask() {
        return componentMask;
    }

    /** The attribute modifier of the request. */
    public int modifier() {
        return modifier;
    }

    /** Whether the query sets this field. */
    public boolean has(Field<R> field) {
        return componentMask != 0 && (componentMask & maskOf(field)) == maskOf(field);
    }

    /** Whether a record meets the query, by the rules of a subnet administrator. */
    public boolean matches(R record) {
        for (Field<R> field : fields) {
            if (!field.format().equals(Selector.FORMAT) && !matches(record, field)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Whether a record of a reply meets the fields that a subnet administrator may have ignored. Unlike {@link #matches},
     * this trusts it with the rest, where a reply can rightly differ: by a blanked key, or a base LID for another.
     */
    public boolean admits(R record) {
        return fields.stream().allMatch(field -> !record.isLeftToClient(field) || matches(record, field));
    }

    /** Sets the attribute modifier, all 32 bits of it. */
    public SaQuery<R> withModifier(int modifier) {
        return new SaQuery<>(template, componentMask, modifier, componentStarts);
    }

    private SaQuery<R> select(Field<R> field, Selector selector, int code, Format format, String what) {
        if (!field.format().equals(format)) {
            throw new IllegalArgumentException(field + " holds no " + what);
        }
        return where(selectorOf(field).orElseThrow(), selector.code()).where(field, code);
    }

    private boolean matches(R record, Field<R> field) {
        Field<R> selector = selectorOf(field).orElse(null);
        if (selector == null) {
            return record.satisfies(this, field);
        }
        return !has(selector)
                || Selector.of((int) template.get(selector))
                        .accepts(magnitude(record, field), magnitude(template, field));
    }

    /** Orders the values of a field. A rate newer than this library counts as faster than all that it knows. */
    private double magnitude(R record, Field<R> field) {
        int code = (int) record.get(field);
        return field.format().equals(Rate.FORMAT) ? Rate.of(code).gbps().orElse(code < 2 ? 0 : code * 1e6) : code;
    }

    /** A selector takes the two bits before its six-bit value. */
    private Optional<Field<R>> selectorOf(Field<R> field) {
        return field.width() != 6
                ? Optional.empty()
                : type().fields().stream()
                        .filter(other -> other.format().equals(Selector.FORMAT) && other.offset() + 2 == field.offset())
                        .findFirst();
    }

    private SaQuery<R> with(Field<R> field, AttributeBuilder<R> changed) {
        if (!componentStarts.get(field.offset()) || !componentStarts.get(field.offset() + field.width())) {
            throw new IllegalArgumentException(field + " of " + type() + " has no bit in the component mask");
        }
        return new SaQuery<>(changed.build(), componentMask | maskOf(field), modifier, componentStarts);
    }

    private long maskOf(Field<R> field) {
        int first = componentStarts.get(1, field.offset() + 1).cardinality();
        int last = componentStarts.get(1, field.offset() + field.width()).cardinality();
        return (2L << last) - (1L << first);
    }

    private Field<R> checkWidth(Field<R> field, int width, String what) {
        if (field.width() != width) {
            throw new IllegalArgumentException(field + " holds no " + what);
        }
        return field;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SaQuery<?> query
                && template.equals(query.template)
                && componentMask == query.componentMask
                && modifier == query.modifier;
    }

    @Override
    public int hashCode() {
        return Objects.hash(template, componentMask, modifier);
    }

    /** Prints the type and the fields that are set, with keys hidden, such as {@code LinkRecord[FromLID=7]}. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", type() + "[", "]").setEmptyValue(type().name());
        fields.forEach(field -> text.add(field + "=" + template.print(field, false)));
        return text.toString();
    }
}
