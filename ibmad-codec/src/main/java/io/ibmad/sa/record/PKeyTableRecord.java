package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.table.PKeyBlock;
import java.util.BitSet;

/**
 * A block of a port's partition table. OpenSM refuses a query without the SM_Key.
 *
 * <p>Source: IBA 15.2.5.11.
 */
public final class PKeyTableRecord extends SaRecord<PKeyTableRecord> {
    private static final Layout<PKeyTableRecord> LAYOUT = new Layout<>();

    public static final Field<PKeyTableRecord> LID = LAYOUT.decimal("LID", 0, 16);
    public static final Field<PKeyTableRecord> BLOCK_NUM = LAYOUT.decimal("BlockNum", 16, 16);
    public static final Field<PKeyTableRecord> PORT_NUM = LAYOUT.decimal("PortNum", 32, 8);
    private static final Embedded<PKeyTableRecord, PKeyBlock> BLOCK = new Embedded<>(LAYOUT, PKeyBlock.TYPE, 8);

    public static final AttributeType<PKeyTableRecord> TYPE =
            LAYOUT.type("P_KeyTableRecord", 0x0033, 72, PKeyTableRecord::new);

    private PKeyTableRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static PKeyTableRecord of(Lid lid, int blockNum, int portNum, PKeyBlock block) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(BLOCK_NUM, blockNum)
                .set(PORT_NUM, portNum)
                .set(BLOCK.whole(), block.encode())
                .build();
    }

    @Override
    public AttributeType<PKeyTableRecord> type() {
        return TYPE;
    }

    /** The end port or switch. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** The number of the block. Block n holds the 32 keys that start at index 32n. */
    public int blockNum() {
        return getInt(BLOCK_NUM);
    }

    /** The port number. */
    public int portNum() {
        return getInt(PORT_NUM);
    }

    /** The keys. */
    public PKeyBlock block() {
        return BLOCK.decode(this);
    }

    @Override
    protected void adjustComponents(BitSet starts) {
        BLOCK.makeOneComponent(starts);
    }
}
