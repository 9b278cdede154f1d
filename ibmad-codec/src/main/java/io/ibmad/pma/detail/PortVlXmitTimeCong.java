package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * How long a switch port was congested, by data lane.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}.
 */
public final class PortVlXmitTimeCong extends PmaAttribute<PortVlXmitTimeCong> {
    private static final Layout<PortVlXmitTimeCong> LAYOUT = new Layout<>();

    public static final Field<PortVlXmitTimeCong> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortVlXmitTimeCong> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortVlXmitTimeCong>> TIME_CONGESTED =
            LAYOUT.entries("PortVLXmitTimeCong", 32, 32, 15, Format.Plain.COUNTER);

    public static final AttributeType<PortVlXmitTimeCong> TYPE =
            LAYOUT.type("PortVLXmitTimeCong", 0x0035, 64, PortVlXmitTimeCong::new);

    private PortVlXmitTimeCong(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortVlXmitTimeCong> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Device ticks spent congested on a virtual lane, from 0 to 14. */
    public long timeCongested(int vl) {
        return get(TIME_CONGESTED.get(vl));
    }
}
