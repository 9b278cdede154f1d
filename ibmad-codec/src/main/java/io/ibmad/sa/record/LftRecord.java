package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.table.LinearForwardingBlock;

/**
 * A block of a switch's linear forwarding table.
 *
 * <p>Source: IBA 15.2.5.6.
 */
public final class LftRecord extends SaRecord<LftRecord> {
    private static final Layout<LftRecord> LAYOUT = new Layout<>();

    public static final Field<LftRecord> LID = LAYOUT.decimal("LID", 0, 16);
    public static final Field<LftRecord> BLOCK_NUM = LAYOUT.decimal("BlockNum", 16, 16);
    private static final Embedded<LftRecord, LinearForwardingBlock> BLOCK =
            new Embedded<>(LAYOUT, LinearForwardingBlock.TYPE, 8);

    public static final AttributeType<LftRecord> TYPE = LAYOUT.type("LFTRecord", 0x0015, 72, LftRecord::new);

    private LftRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static LftRecord of(Lid lid, int blockNum, LinearForwardingBlock block) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(BLOCK_NUM, blockNum)
                .set(BLOCK.whole(), block.encode())
                .build();
    }

    @Override
    public AttributeType<LftRecord> type() {
        return TYPE;
    }

    /** The switch. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** The number of the block. Block n holds the 64 LIDs that start at 64n. */
    public int blockNum() {
        return getInt(BLOCK_NUM);
    }

    /** The exit ports. */
    public LinearForwardingBlock block() {
        return BLOCK.decode(this);
    }
}
