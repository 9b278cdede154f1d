package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The speed of one fan.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Mfsm extends Attribute<Mfsm> {
    private static final Layout<Mfsm> LAYOUT = new Layout<>();

    public static final Field<Mfsm> FAN = LAYOUT.decimal("tacho", 4, 4);
    public static final Field<Mfsm> RPM = LAYOUT.decimal("rpm", 48, 16);

    public static final AttributeType<Mfsm> TYPE = LAYOUT.type("MFSM", 0x9003, 8, Mfsm::new);
    public static final Access<Mfsm> ACCESS = Access.of(TYPE, FAN);

    private Mfsm(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Mfsm> type() {
        return TYPE;
    }
}
