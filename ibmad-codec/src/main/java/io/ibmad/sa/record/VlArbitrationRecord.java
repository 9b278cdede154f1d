package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.table.VlArbitrationBlock;
import java.util.BitSet;

/**
 * A block of a port's virtual lane arbitration table.
 *
 * <p>Source: IBA 15.2.5.9.
 */
public final class VlArbitrationRecord extends SaRecord<VlArbitrationRecord> {
    private static final Layout<VlArbitrationRecord> LAYOUT = new Layout<>();

    public static final Field<VlArbitrationRecord> LID = LAYOUT.decimal("LID", 0, 16);
    public static final Field<VlArbitrationRecord> OUTPUT_PORT = LAYOUT.decimal("OutputPortNum", 16, 8);
    public static final Field<VlArbitrationRecord> BLOCK_NUM = LAYOUT.decimal("BlockNum", 24, 8);
    private static final Embedded<VlArbitrationRecord, VlArbitrationBlock> BLOCK =
            new Embedded<>(LAYOUT, VlArbitrationBlock.TYPE, 8);

    public static final AttributeType<VlArbitrationRecord> TYPE =
            LAYOUT.type("VLArbitrationTableRecord", 0x0036, 72, VlArbitrationRecord::new);

    private VlArbitrationRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static VlArbitrationRecord of(Lid lid, int outputPort, int blockNum, VlArbitrationBlock block) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(OUTPUT_PORT, outputPort)
                .set(BLOCK_NUM, blockNum)
                .set(BLOCK.whole(), block.encode())
                .build();
    }

    @Override
    public AttributeType<VlArbitrationRecord> type() {
        return TYPE;
    }

    /** The end port or switch. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** The port number. */
    public int outputPort() {
        return getInt(OUTPUT_PORT);
    }

    /** Blocks 1 and 2 have low priority, 3 and 4 high. */
    public int blockNum() {
        return getInt(BLOCK_NUM);
    }

    /** The lanes and their weights. */
    public VlArbitrationBlock block() {
        return BLOCK.decode(this);
    }

    @Override
    protected void adjustComponents(BitSet starts) {
        BLOCK.makeOneComponent(starts);
    }
}
