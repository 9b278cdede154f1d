package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * An adapter's PCIe link. Each speed is a mask, in which bit 3 stands for no generation.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Mpein extends Attribute<Mpein> {
    private static final Layout<Mpein> LAYOUT = new Layout<>();

    public static final Field<Mpein> BEST_WIDTH = LAYOUT.decimal("link_width_enabled", 72, 8);
    public static final Field<Mpein> BEST_SPEED = LAYOUT.decimal("link_speed_enabled", 80, 16);
    public static final Field<Mpein> WIDTH = LAYOUT.decimal("link_width_active", 104, 8);
    public static final Field<Mpein> SPEED = LAYOUT.decimal("link_speed_active", 112, 16);
    public static final Field<Mpein> BUS_ADDRESS = LAYOUT.decimal("bdf0", 160, 16);

    public static final AttributeType<Mpein> TYPE = LAYOUT.type("MPEIN", 0x9050, 48, Mpein::new);
    public static final Access<Mpein> ACCESS = Access.of(TYPE);

    private Mpein(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Mpein> type() {
        return TYPE;
    }
}
