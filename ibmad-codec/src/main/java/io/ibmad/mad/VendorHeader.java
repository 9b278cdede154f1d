package io.ibmad.mad;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * What the vendor classes 0x30 to 0x4f add after the {@link RmppHeader}, at offsets from the start of the MAD.
 *
 * <p>Source: IBA 16.5.1.
 */
public final class VendorHeader extends Attribute<VendorHeader> {
    private static final Layout<VendorHeader> LAYOUT = new Layout<>();

    public static final Field<VendorHeader> OUI = LAYOUT.hex("OUI", 296, 24);

    public static final AttributeType<VendorHeader> TYPE = LAYOUT.type("VendorHeader", 0, 40, VendorHeader::new);

    private VendorHeader(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<VendorHeader> type() {
        return TYPE;
    }

    /** The vendor who defines the class. */
    public int oui() {
        return getInt(OUI);
    }
}
