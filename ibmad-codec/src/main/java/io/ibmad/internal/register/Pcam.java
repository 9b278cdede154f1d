package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format.Plain;
import io.ibmad.attribute.Layout;
import java.math.BigInteger;

/**
 * What a device's port registers offer.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Pcam extends Attribute<Pcam> {
    private static final Layout<Pcam> LAYOUT = new Layout<>();

    public static final Field<Pcam> REGISTERS = LAYOUT.field("port_access_reg_cap_mask", 64, 128, Plain.BYTES);
    public static final Field<Pcam> FEATURES = LAYOUT.field("feature_cap_mask", 320, 128, Plain.BYTES);

    public static final AttributeType<Pcam> TYPE = LAYOUT.type("PCAM", 0x507f, 80, Pcam::new);
    public static final Access<Pcam> ACCESS = Access.of(TYPE);

    private Pcam(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Pcam> type() {
        return TYPE;
    }

    /** Whether the device has a feature. The mask is one big-endian number. */
    public boolean offers(Feature feature) {
        return new BigInteger(1, getBytes(FEATURES)).testBit(feature.bit);
    }

    /** The features that this library depends on. */
    public enum Feature {
        STATISTICS(0),
        DIAGNOSTICS(43),
        SYMBOL_ERRORS(51),
        EFFECTIVE_ERRORS(54),
        MICROWATTS(66);

        private final int bit;

        Feature(int bit) {
            this.bit = bit;
        }
    }
}
