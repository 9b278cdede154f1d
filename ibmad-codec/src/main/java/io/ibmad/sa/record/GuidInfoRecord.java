package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.table.GuidInfo;
import java.util.BitSet;

/**
 * Eight of the GUIDs of an end port.
 *
 * <p>Source: IBA 15.2.5.18.
 */
public final class GuidInfoRecord extends SaRecord<GuidInfoRecord> {
    private static final Layout<GuidInfoRecord> LAYOUT = new Layout<>();

    public static final Field<GuidInfoRecord> LID = LAYOUT.decimal("LID", 0, 16);
    public static final Field<GuidInfoRecord> BLOCK_NUM = LAYOUT.decimal("BlockNum", 16, 8);
    private static final Embedded<GuidInfoRecord, GuidInfo> GUID_INFO = new Embedded<>(LAYOUT, GuidInfo.TYPE, 8);

    public static final AttributeType<GuidInfoRecord> TYPE =
            LAYOUT.type("GUIDInfoRecord", 0x0030, 72, GuidInfoRecord::new);

    private GuidInfoRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static GuidInfoRecord of(Lid lid, int blockNum, GuidInfo guidInfo) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(BLOCK_NUM, blockNum)
                .set(GUID_INFO.whole(), guidInfo.encode())
                .build();
    }

    /** Where a field of the embedded {@link GuidInfo} lies in this record, for a query to set. */
    public static Field<GuidInfoRecord> field(Field<GuidInfo> field) {
        return GUID_INFO.field(field);
    }

    @Override
    public AttributeType<GuidInfoRecord> type() {
        return TYPE;
    }

    /** The end port. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** The number of this block of eight GUIDs. Block 0 starts with the port GUID. */
    public int blockNum() {
        return getInt(BLOCK_NUM);
    }

    /** The GUIDs. */
    public GuidInfo guidInfo() {
        return GUID_INFO.decode(this);
    }

    /**
     * The reserved bytes after the block number are two fields, of one byte and of four, each with its own mask bit.
     */
    @Override
    protected void adjustComponents(BitSet starts) {
        starts.set(BLOCK_NUM.offset() + BLOCK_NUM.width() + Byte.SIZE);
    }
}
