package io.ibmad.sa;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Code;
import io.ibmad.attribute.Field;
import io.ibmad.link.Mtu;
import java.util.BitSet;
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

    private SaQuery(R template, long componentMask, int modifier, BitSet componentStarts) {
        this.template = template;
        this.componentMask = componentMask;
        this.modifier = modifier;
        this.componentStarts = componentStarts;
    }

    /** Selects every record of a type. */
    public static <R extends SaRecord<R>> SaQuery<R> of(AttributeType<R> type) {
        return of(type.builder().build(), 0);
    }

    /** Selects the records that equal a template in the fields of a {@link #componentMask()}. */
    public static <R extends SaRecord<R>> SaQuery<R> of(R template, long componentMask) {
        return new SaQuery<>(template, componentMask, 0, template.componentStarts());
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
        return select(field, selector, value, "MTU");
    }

    /** Asks for a rate that compares in this way with the value. */
    public SaQuery<R> where(Field<R> field, Selector selector, Rate value) {
        return select(field, selector, value, "rate");
    }

    /** Asks for a packet lifetime that compares in this way with the value. */
    public SaQuery<R> where(Field<R> field, Selector selector, PacketLifetime value) {
        return select(field, selector, value, "packet lifetime");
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

    /** Sets the attribute modifier, all 32 bits of it. */
    public SaQuery<R> withModifier(int modifier) {
        return new SaQuery<>(template, componentMask, modifier, componentStarts);
    }

    private SaQuery<R> select(Field<R> field, Selector selector, Code value, String what) {
        if (!field.holds(value.getClass())) {
            throw new IllegalArgumentException(field + " holds no " + what);
        }
        return where(selectorOf(field).orElseThrow(), selector.code()).where(field, value.code());
    }

    /** A selector lies directly before the value that it governs. */
    private Optional<Field<R>> selectorOf(Field<R> field) {
        return type().fields().stream()
                .filter(other -> other.holds(Selector.class) && other.offset() + other.width() == field.offset())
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
        type().fields().stream()
                .filter(this::has)
                .forEach(field -> text.add(field + "=" + template.print(field, false)));
        return text.toString();
    }
}
