package io.ibmad.smp.table;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.SmpAttribute;
import java.util.List;

/**
 * One block of a port's {@link VlArbitration} tables.
 *
 * <p>Source: IBA 14.2.5.9.
 */
public final class VlArbitrationBlock extends SmpAttribute<VlArbitrationBlock> {
    /** The turns in a block. */
    public static final int ENTRIES = 32;

    /** The first of the two blocks of the low-priority table. */
    public static final int FIRST_LOW_BLOCK = 1;

    /** The first of the two blocks of the high-priority table. */
    public static final int FIRST_HIGH_BLOCK = 3;

    private static final Layout<VlArbitrationBlock> LAYOUT = new Layout<>();

    public static final List<Field<VlArbitrationBlock>> TURNS =
            LAYOUT.entries("VLWeight", 0, 16, ENTRIES, Format.Plain.HEX);

    public static final AttributeType<VlArbitrationBlock> TYPE =
            LAYOUT.type("VLArbitrationTable", 0x0018, 64, VlArbitrationBlock::new);

    private VlArbitrationBlock(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<VlArbitrationBlock> type() {
        return TYPE;
    }

    @Override
    public int modifierFor(int port) {
        return modifier(port, FIRST_LOW_BLOCK);
    }

    /** The block with these turns, and zeros after them. */
    public static VlArbitrationBlock of(List<VlArbitration.Turn> turns) {
        return Entries.fill(TYPE, turns, turn -> turn.lane() * 256L + turn.weight());
    }

    /** The block's turns, unused entries included. */
    public List<VlArbitration.Turn> turns() {
        return Entries.of(this, turn -> new VlArbitration.Turn((int) (turn >>> 8) & 0xf, (int) turn & 0xff));
    }

    /** The attribute modifier for a block. Only switches heed the port. */
    public static int modifier(int port, int block) {
        return Numbers.checkRange("VL arbitration block", block, 1, 4) << 16 | Numbers.checkPort(port);
    }

    /** The port that a modifier selects. */
    public static int portOf(int modifier) {
        return modifier & 0xffff;
    }

    /** The block that a modifier selects. */
    public static int blockOf(int modifier) {
        return modifier >>> 16;
    }
}
