package io.ibmad.smp.table;

import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.SmpAttribute;
import java.util.List;

/**
 * One block of a port's P_Key table.
 *
 * <p>Source: IBA 14.2.5.7.
 */
public final class PKeyBlock extends SmpAttribute<PKeyBlock> {
    /** The keys in a block. */
    public static final int ENTRIES = 32;

    private static final Layout<PKeyBlock> LAYOUT = new Layout<>();

    public static final List<Field<PKeyBlock>> KEYS = LAYOUT.entries("P_Key", 0, 16, ENTRIES, Format.Plain.HEX);

    public static final AttributeType<PKeyBlock> TYPE = LAYOUT.type("P_KeyTable", 0x0016, 64, PKeyBlock::new);

    private PKeyBlock(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PKeyBlock> type() {
        return TYPE;
    }

    @Override
    public int modifierFor(int port) {
        return modifier(port, 0);
    }

    @Override
    public boolean isMandatory() {
        return true;
    }

    /** The block with these keys, and zeros after them. */
    public static PKeyBlock of(List<PKey> keys) {
        return Entries.fill(TYPE, keys, PKey::value);
    }

    /** The block's keys, unused entries included. */
    public List<PKey> keys() {
        return Entries.of(this, key -> new PKey((int) key));
    }

    /** The attribute modifier for a block. Only switches heed the port. */
    public static int modifier(int port, int block) {
        return Numbers.checkPort(port) << 16 | Numbers.checkRange("P_Key block", block, 0, 2047);
    }

    /** The port that a modifier selects. */
    public static int portOf(int modifier) {
        return modifier >>> 16;
    }

    /** The block that a modifier selects. */
    public static int blockOf(int modifier) {
        return modifier & 0xffff;
    }
}
