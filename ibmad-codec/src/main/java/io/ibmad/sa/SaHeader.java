package io.ibmad.sa;

import static io.ibmad.attribute.Format.Plain.KEY;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * What subnet administration adds to the MAD and RMPP headers, at offsets from the start of the MAD.
 *
 * <p>Source: IBA 15.2.1.1.
 */
public final class SaHeader extends Attribute<SaHeader> {
    /** The size of all headers together, in bytes: the first record starts here. */
    public static final int SIZE = 56;

    private static final Layout<SaHeader> LAYOUT = new Layout<>();

    public static final Field<SaHeader> SM_KEY = LAYOUT.field("SM_Key", 288, 64, KEY);
    public static final Field<SaHeader> ATTRIBUTE_OFFSET = LAYOUT.decimal("AttributeOffset", 352, 16);
    public static final Field<SaHeader> COMPONENT_MASK = LAYOUT.hex("ComponentMask", 384, 64);

    public static final AttributeType<SaHeader> TYPE = LAYOUT.type("SAHeader", 0, SIZE, SaHeader::new);

    private SaHeader(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SaHeader> type() {
        return TYPE;
    }

    /** Proves that the sender is trusted; 0 if it is not. A secret. */
    public long smKey() {
        return get(SM_KEY);
    }

    /** The distance from one record of a table to the next, in units of eight bytes. */
    public int attributeOffset() {
        return getInt(ATTRIBUTE_OFFSET);
    }

    /** One bit for each field of the record that a query sets. */
    public long componentMask() {
        return get(COMPONENT_MASK);
    }
}
