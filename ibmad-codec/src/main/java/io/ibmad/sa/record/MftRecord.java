package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import io.ibmad.smp.table.MulticastForwardingBlock;
import java.util.BitSet;

/**
 * A block of a switch's multicast forwarding table.
 *
 * <p>Source: IBA 15.2.5.8.
 */
public final class MftRecord extends SaRecord<MftRecord> {
    private static final Layout<MftRecord> LAYOUT = new Layout<>();

    public static final Field<MftRecord> LID = LAYOUT.decimal("LID", 0, 16);
    public static final Field<MftRecord> POSITION = LAYOUT.decimal("Position", 16, 4);
    public static final Field<MftRecord> BLOCK_NUM = LAYOUT.decimal("BlockNum", 23, 9);
    private static final Embedded<MftRecord, MulticastForwardingBlock> BLOCK =
            new Embedded<>(LAYOUT, MulticastForwardingBlock.TYPE, 8);

    public static final AttributeType<MftRecord> TYPE = LAYOUT.type("MFTRecord", 0x0017, 72, MftRecord::new);

    private MftRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static MftRecord of(Lid lid, int position, int blockNum, MulticastForwardingBlock block) {
        return TYPE.builder()
                .set(LID, lid.value())
                .set(POSITION, position)
                .set(BLOCK_NUM, blockNum)
                .set(BLOCK.whole(), block.encode())
                .build();
    }

    @Override
    public AttributeType<MftRecord> type() {
        return TYPE;
    }

    /** The switch. */
    public Lid lid() {
        return new Lid(getInt(LID));
    }

    /** Which ports the masks cover: position n stands for the 16 ports that start at 16n. */
    public int position() {
        return getInt(POSITION);
    }

    /** The number of the block. Block n holds the 32 LIDs that start at 0xc000 + 32n. */
    public int blockNum() {
        return getInt(BLOCK_NUM);
    }

    /** The port masks. */
    public MulticastForwardingBlock block() {
        return BLOCK.decode(this);
    }

    @Override
    protected void adjustComponents(BitSet starts) {
        BLOCK.makeOneComponent(starts);
    }
}
