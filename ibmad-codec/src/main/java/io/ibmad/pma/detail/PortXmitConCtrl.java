package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;

/**
 * How long a switch port was congested.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}.
 */
public final class PortXmitConCtrl extends PmaAttribute<PortXmitConCtrl> {
    private static final Layout<PortXmitConCtrl> LAYOUT = new Layout<>();

    public static final Field<PortXmitConCtrl> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortXmitConCtrl> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final Field<PortXmitConCtrl> TIME_CONGESTED = LAYOUT.counter("PortXmitTimeCong", 32, 32);

    public static final AttributeType<PortXmitConCtrl> TYPE =
            LAYOUT.type("PortXmitConCtrl", 0x0034, 8, PortXmitConCtrl::new);

    private PortXmitConCtrl(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortXmitConCtrl> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Device ticks spent congested. */
    public long timeCongested() {
        return get(TIME_CONGESTED);
    }
}
