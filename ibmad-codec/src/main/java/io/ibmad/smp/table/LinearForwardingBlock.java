package io.ibmad.smp.table;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.smp.SmpAttribute;

/**
 * The ports that a switch sends 64 consecutive LIDs to. The modifier is the block's number.
 *
 * <p>Source: IBA 14.2.5.10.
 */
public final class LinearForwardingBlock extends SmpAttribute<LinearForwardingBlock> {
    /** The LIDs in a block. */
    public static final int ENTRIES = 64;

    /** The port of a LID that the switch drops. */
    public static final int NO_ROUTE = 0xff;

    private static final Layout<LinearForwardingBlock> LAYOUT = new Layout<>();

    public static final Field<LinearForwardingBlock> PORTS =
            LAYOUT.field("PortBlock/LinearForwTbl", 0, 512, Format.Plain.BYTES);

    public static final AttributeType<LinearForwardingBlock> TYPE =
            LAYOUT.type("LinearForwardingTable", 0x0019, 64, LinearForwardingBlock::new);

    private LinearForwardingBlock(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<LinearForwardingBlock> type() {
        return TYPE;
    }

    @Override
    public boolean isMandatory() {
        return true;
    }

    @Override
    public boolean isOnlyOnSwitches() {
        return true;
    }

    /** The port of each LID, as an unsigned byte: 0 is the switch itself, and {@link #NO_ROUTE} none. */
    public byte[] ports() {
        return getBytes(PORTS);
    }

    /** The attribute modifier of the block that holds a LID. */
    public static int modifier(Lid lid) {
        return lid.value() / ENTRIES;
    }

    /** The LID of the first entry of the block that a modifier selects. */
    public static int firstLidOf(int modifier) {
        return modifier * ENTRIES;
    }
}
