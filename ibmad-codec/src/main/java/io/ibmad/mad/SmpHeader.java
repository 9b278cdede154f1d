package io.ibmad.mad;

import static io.ibmad.attribute.Format.Plain.BYTES;
import static io.ibmad.attribute.Format.Plain.KEY;

import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * What a subnet management packet adds to the {@link MadHeader}, at offsets from the start of the MAD. A LID-routed
 * SMP has only the M_Key; the rest belongs to directed routes.
 *
 * <p>Source: IBA 14.2.1.2.
 */
public final class SmpHeader extends Attribute<SmpHeader> {
    /** The size of the attribute in an SMP, in bytes. */
    public static final int DATA_SIZE = 64;

    private static final Layout<SmpHeader> LAYOUT = new Layout<>();

    public static final Field<SmpHeader> DIRECTION = LAYOUT.decimal("D", 32, 1);
    public static final Field<SmpHeader> HOP_POINTER = LAYOUT.decimal("HopPointer", 48, 8);
    public static final Field<SmpHeader> HOP_COUNT = LAYOUT.decimal("HopCount", 56, 8);
    public static final Field<SmpHeader> M_KEY = LAYOUT.field("M_Key", 192, 64, KEY);
    public static final Field<SmpHeader> DR_SLID = LAYOUT.decimal("DrSLID", 256, 16);
    public static final Field<SmpHeader> DR_DLID = LAYOUT.decimal("DrDLID", 272, 16);
    public static final Field<SmpHeader> INITIAL_PATH = LAYOUT.field("InitialPath", 1024, 512, BYTES);
    public static final Field<SmpHeader> RETURN_PATH = LAYOUT.field("ReturnPath", 1536, 512, BYTES);

    public static final AttributeType<SmpHeader> TYPE = LAYOUT.type("SMPHeader", 0, MadHeader.MAD_SIZE, SmpHeader::new);

    private SmpHeader(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SmpHeader> type() {
        return TYPE;
    }

    /** Whether the packet is on its way back. */
    public boolean isReturning() {
        return getFlag(DIRECTION);
    }

    /** How far along the route the packet is. */
    public int hopPointer() {
        return getInt(HOP_POINTER);
    }

    /** The number of hops in the route. */
    public int hopCount() {
        return getInt(HOP_COUNT);
    }

    /** The management key. A secret. */
    public long mKey() {
        return get(M_KEY);
    }

    /** The sender's LID if the route starts with a LID-routed part, else the permissive LID. */
    public Lid drSlid() {
        return new Lid(getInt(DR_SLID));
    }

    /** The target's LID if the route ends with a LID-routed part, else the permissive LID. */
    public Lid drDlid() {
        return new Lid(getInt(DR_DLID));
    }

    /** The exit port of each hop, from index 1. */
    public byte[] initialPath() {
        return getBytes(INITIAL_PATH);
    }

    /** The entry port of each hop, from index 1, filled in on the way out. */
    public byte[] returnPath() {
        return getBytes(RETURN_PATH);
    }
}
