package io.ibmad.smp.table;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.SmpAttribute;
import java.util.List;

/**
 * Which of 16 ports a switch copies each of 32 consecutive multicast LIDs to.
 *
 * <p>Source: IBA 14.2.5.12.
 */
public final class MulticastForwardingBlock extends SmpAttribute<MulticastForwardingBlock> {
    /** The LIDs in a block. */
    public static final int ENTRIES = 32;

    /** The ports in a mask. */
    public static final int PORTS_PER_MASK = 16;

    private static final Layout<MulticastForwardingBlock> LAYOUT = new Layout<>();

    public static final List<Field<MulticastForwardingBlock>> PORT_MASKS =
            LAYOUT.entries("PortMask", 0, 16, ENTRIES, Format.Plain.HEX);

    public static final AttributeType<MulticastForwardingBlock> TYPE =
            LAYOUT.type("MulticastForwardingTable", 0x001b, 64, MulticastForwardingBlock::new);

    private MulticastForwardingBlock(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<MulticastForwardingBlock> type() {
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

    /** The block with these masks, and zeros after them. */
    public static MulticastForwardingBlock of(List<Integer> portMasks) {
        return Entries.fill(TYPE, portMasks, mask -> mask);
    }

    /** The mask of each LID. Bit 0 stands for the port that {@link #firstPortOf} gives. */
    public List<Integer> portMasks() {
        return Entries.of(this, mask -> (int) mask);
    }

    /** The attribute modifier of the block that holds a multicast LID and a port. */
    public static int modifier(Lid lid, int port) {
        int first = Lid.FIRST_MULTICAST.value();
        int index = Numbers.checkRange("multicast LID", lid.value(), first, Lid.PERMISSIVE.value()) - first;
        return (Numbers.checkPort(port) / PORTS_PER_MASK) << 28 | index / ENTRIES;
    }

    /** The LID of the first entry of the block that a modifier selects. */
    public static int firstLidOf(int modifier) {
        return Lid.FIRST_MULTICAST.value() + (modifier & 0x1ff) * ENTRIES;
    }

    /** The lowest port of the block that a modifier selects. */
    public static int firstPortOf(int modifier) {
        return (modifier >>> 28) * PORTS_PER_MASK;
    }
}
