package io.ibmad.sa.record;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import java.util.BitSet;

/** An attribute within a record. Its fields become the record's, moved by its offset. */
final class Embedded<R extends SaRecord<R>, A extends Attribute<A>> {
    private final AttributeType<A> type;
    private final Field<R> whole;

    /** Declares the attribute's fields in the record's layout, from the byte at {@code offset}. */
    Embedded(Layout<R> layout, AttributeType<A> type, int offset) {
        this.type = type;
        for (Field<A> field : type.fields()) {
            layout.field(
                    field.name() + "/" + field.label(), 8 * offset + field.offset(), field.width(), field.format());
        }
        whole = new Field<>(type.name(), type.name(), 8 * offset, 8 * type.size(), Format.Plain.BYTES);
    }

    /** The bytes that the attribute takes in the record. */
    Field<R> whole() {
        return whole;
    }

    Field<R> field(Field<A> field) {
        return new Field<>(field.name(), field.label(), whole.offset() + field.offset(), field.width(), field.format());
    }

    /** A table has one bit in the component mask, not one for each entry. */
    void makeOneComponent(BitSet starts) {
        starts.clear(whole.offset() + 1, whole.offset() + whole.width());
    }

    A decode(R record) {
        return type.decode(record.getBytes(whole));
    }
}
