package io.ibmad.internal.register;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * A temperature sensor, in signed eighths of a degree Celsius. Sensor 0 is the hottest point of the chip.
 *
 * <p>Source: mstflint's {@code register_access_table.adb}.
 */
public final class Mtmp extends Attribute<Mtmp> {
    private static final Layout<Mtmp> LAYOUT = new Layout<>();

    public static final Field<Mtmp> SENSOR = LAYOUT.decimal("sensor_index", 20, 12);
    public static final Field<Mtmp> TEMPERATURE = LAYOUT.decimal("temperature", 48, 16);
    public static final Field<Mtmp> WARNING_LIMIT = LAYOUT.decimal("temperature_threshold_hi", 112, 16);

    public static final AttributeType<Mtmp> TYPE = LAYOUT.type("MTMP", 0x900a, 32, Mtmp::new);
    public static final Access<Mtmp> ACCESS = Access.of(TYPE, SENSOR);

    private Mtmp(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<Mtmp> type() {
        return TYPE;
    }
}
