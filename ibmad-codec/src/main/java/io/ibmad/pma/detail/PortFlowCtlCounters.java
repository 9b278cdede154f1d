package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;

/**
 * The flow control packets of a link.
 *
 * <p>Source: IBA 16.1.4.4.
 */
public final class PortFlowCtlCounters extends PmaAttribute<PortFlowCtlCounters> {
    private static final Layout<PortFlowCtlCounters> LAYOUT = new Layout<>();

    public static final Field<PortFlowCtlCounters> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortFlowCtlCounters> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final Field<PortFlowCtlCounters> XMIT_FLOW_PACKETS = LAYOUT.counter("PortXmitFlowPkts", 32, 32);
    public static final Field<PortFlowCtlCounters> RCV_FLOW_PACKETS = LAYOUT.counter("PortRcvFlowPkts", 64, 32);

    public static final AttributeType<PortFlowCtlCounters> TYPE =
            LAYOUT.type("PortFlowCtlCounters", 0x0018, 12, PortFlowCtlCounters::new);

    private PortFlowCtlCounters(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortFlowCtlCounters> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Flow control packets sent. */
    public long xmitFlowPackets() {
        return get(XMIT_FLOW_PACKETS);
    }

    /** Flow control packets received. */
    public long rcvFlowPackets() {
        return get(RCV_FLOW_PACKETS);
    }
}
