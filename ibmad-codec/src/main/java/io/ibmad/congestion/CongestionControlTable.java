package io.ibmad.congestion;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import java.util.List;

/**
 * One block of the delays that an adapter can put between the packets of a flow. The modifier is the block's number.
 *
 * <p>Source: IBA A10.4.3.9.
 */
public final class CongestionControlTable extends CongestionAttribute<CongestionControlTable> {
    /** The entries in a block. */
    public static final int ENTRIES = 64;

    private static final Layout<CongestionControlTable> LAYOUT = new Layout<>();

    public static final Field<CongestionControlTable> CCTI_LIMIT = LAYOUT.decimal("CCTI_Limit", 0, 16);
    public static final List<Field<CongestionControlTable>> DELAYS =
            LAYOUT.entries("Entry", 32, 16, ENTRIES, Format.Plain.BYTES);

    public static final AttributeType<CongestionControlTable> TYPE =
            LAYOUT.type("CongestionControlTable", 0x0017, 132, CongestionControlTable::new);

    private CongestionControlTable(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<CongestionControlTable> type() {
        return TYPE;
    }

    /** The highest valid index of the whole table. */
    public int cctiLimit() {
        return getInt(CCTI_LIMIT);
    }

    /** The block's entries. Block n starts at index 64n. */
    public List<Entry> entries() {
        return Parts.entries(this, DELAYS, Entry.TYPE);
    }

    /** One delay. It takes two bytes on the wire. */
    public static final class Entry extends Attribute<Entry> {

        private static final Layout<Entry> LAYOUT = new Layout<>();

        public static final Field<Entry> SHIFT = LAYOUT.decimal("CCT_Shift", 0, 2);
        public static final Field<Entry> MULTIPLIER = LAYOUT.decimal("CCT_Multiplier", 2, 14);

        public static final AttributeType<Entry> TYPE = LAYOUT.type("CongestionControlTableEntry", 0, 8, Entry::new);

        private Entry(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Entry> type() {
            return TYPE;
        }

        /** The shift that the delay is calculated with. */
        public int shift() {
            return getInt(SHIFT);
        }

        /** The multiplier that the delay is calculated with. */
        public int multiplier() {
            return getInt(MULTIPLIER);
        }
    }
}
