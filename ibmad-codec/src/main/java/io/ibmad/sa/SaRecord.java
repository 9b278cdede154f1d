package io.ibmad.sa;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.Field;
import java.util.BitSet;

/**
 * A row of one of the subnet administrator's tables. An {@link SaQuery} selects such rows.
 *
 * @param <R> the record class itself
 */
public abstract class SaRecord<R extends SaRecord<R>> extends Attribute<R> {
    /** Takes over an array of the type's size, which nothing else may refer to. */
    protected SaRecord(byte[] bytes) {
        super(bytes);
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

    /**
     * Corrects the bit offsets at which components start. A record overrides this if its component mask does not have
     * exactly one bit for each field and each reserved stretch.
     */
    protected void adjustComponents(BitSet starts) {}
}
