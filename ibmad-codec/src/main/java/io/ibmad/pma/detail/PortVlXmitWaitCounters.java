package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * PortXmitWait by virtual lane.
 *
 * <p>Source: IBA 16.1.4.8.
 */
public final class PortVlXmitWaitCounters extends PmaAttribute<PortVlXmitWaitCounters> {
    private static final Layout<PortVlXmitWaitCounters> LAYOUT = new Layout<>();

    public static final Field<PortVlXmitWaitCounters> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortVlXmitWaitCounters> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortVlXmitWaitCounters>> XMIT_WAIT =
            LAYOUT.entries("PortVLXmitWait", 32, 16, 16, Format.Plain.COUNTER);

    public static final AttributeType<PortVlXmitWaitCounters> TYPE =
            LAYOUT.type("PortVLXmitWaitCounters", 0x001c, 36, PortVlXmitWaitCounters::new);

    private PortVlXmitWaitCounters(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortVlXmitWaitCounters> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Device ticks spent waiting to send on a virtual lane, from 0 to 15. */
    public int xmitWait(int vl) {
        return getInt(XMIT_WAIT.get(vl));
    }
}
