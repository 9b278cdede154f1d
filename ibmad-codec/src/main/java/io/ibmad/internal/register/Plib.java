package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The InfiniBand port that one of a switch chip's local ports serves.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Plib extends Attribute<Plib> {
    private static final Layout<Plib> LAYOUT = new Layout<>();

    public static final Field<Plib> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
    public static final Field<Plib> IB_PORT = LAYOUT.decimal("ib_port", 22, 10);

    public static final AttributeType<Plib> TYPE = LAYOUT.type("PLIB", 0x500a, 16, Plib::new);
    public static final Access<Plib> ACCESS = Access.of(TYPE, LOCAL_PORT);

    private Plib(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Plib> type() {
        return TYPE;
    }
}
