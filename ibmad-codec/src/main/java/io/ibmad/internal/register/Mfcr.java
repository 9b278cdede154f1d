package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The fans that a switch's firmware watches, with a bit for each.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Mfcr extends Attribute<Mfcr> {
    private static final Layout<Mfcr> LAYOUT = new Layout<>();

    public static final Field<Mfcr> FANS = LAYOUT.decimal("tacho_active", 32, 16);

    public static final AttributeType<Mfcr> TYPE = LAYOUT.type("MFCR", 0x9001, 8, Mfcr::new);
    public static final Access<Mfcr> ACCESS = Access.of(TYPE);

    private Mfcr(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Mfcr> type() {
        return TYPE;
    }
}
