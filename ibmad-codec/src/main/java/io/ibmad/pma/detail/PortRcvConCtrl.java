package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;

/**
 * The congestion notifications that a port received.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}.
 */
public final class PortRcvConCtrl extends PmaAttribute<PortRcvConCtrl> {
    private static final Layout<PortRcvConCtrl> LAYOUT = new Layout<>();

    public static final Field<PortRcvConCtrl> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortRcvConCtrl> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final Field<PortRcvConCtrl> FECN_PACKETS = LAYOUT.counter("PortPktRcvFECN", 32, 32);
    public static final Field<PortRcvConCtrl> BECN_PACKETS = LAYOUT.counter("PortPktRcvBECN", 64, 32);

    public static final AttributeType<PortRcvConCtrl> TYPE =
            LAYOUT.type("PortRcvConCtrl", 0x0031, 12, PortRcvConCtrl::new);

    private PortRcvConCtrl(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortRcvConCtrl> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Packets with a forward notification. */
    public long fecnPackets() {
        return get(FECN_PACKETS);
    }

    /** Packets with a backward notification. */
    public long becnPackets() {
        return get(BECN_PACKETS);
    }
}
