package io.ibmad.sa;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A row of one of the subnet administrator's tables. An {@link SaQuery} selects such rows.
 *
 * @param <R> the record class itself
 */
public abstract class SaRecord<R extends SaRecord<R>> extends Attribute<R> {
    SaRecord(byte[] bytes) {
        super(bytes);
    }

    /** Every kind of record that this library knows. */
    public static List<AttributeType<? extends SaRecord<?>>> types() {
        return List.of(
                NodeRecord.TYPE,
                PortInfoRecord.TYPE,
                SlToVlRecord.TYPE,
                SwitchInfoRecord.TYPE,
                LftRecord.TYPE,
                MftRecord.TYPE,
                SmInfoRecord.TYPE,
                LinkRecord.TYPE,
                GuidInfoRecord.TYPE,
                ServiceRecord.TYPE,
                PKeyTableRecord.TYPE,
                PathRecord.TYPE,
                VlArbitrationRecord.TYPE,
                McMemberRecord.TYPE,
                InformInfoRecord.TYPE);
    }

    /**
     * The bit offsets at which components start. The component mask has a bit for each field and for each reserved
     * stretch between fields, in the order of the wire.
     */
    final BitSet componentStarts() {
        BitSet starts = new BitSet();
        for (Field<R> field : type().fields()) {
            starts.set(field.offset());
            starts.set(field.offset() + field.width());
        }
        adjustComponents(starts);
        return starts;
    }

    /** Corrects {@link #componentStarts} where the specification numbers a record otherwise. */
    void adjustComponents(BitSet starts) {}

    /** Whether this record meets what the query asks of one field. For most fields that is to be equal. */
    boolean satisfies(SaQuery<R> query, Field<R> field) {
        return field.isNumber()
                ? get(field) == query.template().get(field)
                : Arrays.equals(getBytes(field), query.template().getBytes(field));
    }

    final boolean hasAllBits(SaQuery<R> query, Field<R> field) {
        return (query.template().get(field) & ~get(field)) == 0;
    }
}
