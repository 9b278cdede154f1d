package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * A local port's place on the front panel. The counts are powers of two, given by their exponent.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Pllp extends Attribute<Pllp> {
    private static final Layout<Pllp> LAYOUT = new Layout<>();

    public static final Field<Pllp> LOCAL_PORT = LAYOUT.decimal("local_port", 8, 8);
    public static final Field<Pllp> CAGE = LAYOUT.decimal("label_port", 22, 10);
    public static final Field<Pllp> PORTS_IN_CAGE = LAYOUT.decimal("ipil_stat", 36, 4);
    public static final Field<Pllp> SPLITS = LAYOUT.decimal("split_stat", 44, 4);
    public static final Field<Pllp> PORT_IN_CAGE = LAYOUT.decimal("ipil_num", 52, 4);
    public static final Field<Pllp> SPLIT = LAYOUT.decimal("split_num", 60, 4);

    public static final AttributeType<Pllp> TYPE = LAYOUT.type("PLLP", 0x504a, 24, Pllp::new);
    public static final Access<Pllp> ACCESS = Access.of(TYPE, LOCAL_PORT);

    private Pllp(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Pllp> type() {
        return TYPE;
    }
}
