package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The fans that turn more slowly than firmware allows, with a bit for each.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Fore extends Attribute<Fore> {
    private static final Layout<Fore> LAYOUT = new Layout<>();

    public static final Field<Fore> TOO_SLOW = LAYOUT.decimal("fan_under_limit", 0, 16);

    public static final AttributeType<Fore> TYPE = LAYOUT.type("FORE", 0x9007, 12, Fore::new);
    public static final Access<Fore> ACCESS = Access.of(TYPE);

    private Fore(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Fore> type() {
        return TYPE;
    }
}
