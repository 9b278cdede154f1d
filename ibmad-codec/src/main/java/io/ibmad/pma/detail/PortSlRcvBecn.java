package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * Backward congestion notifications received, by service level.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}.
 */
public final class PortSlRcvBecn extends PmaAttribute<PortSlRcvBecn> {
    private static final Layout<PortSlRcvBecn> LAYOUT = new Layout<>();

    public static final Field<PortSlRcvBecn> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortSlRcvBecn> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortSlRcvBecn>> PACKETS =
            LAYOUT.entries("PortSLRcvBECN", 32, 32, 16, Format.Plain.COUNTER);

    public static final AttributeType<PortSlRcvBecn> TYPE =
            LAYOUT.type("PortSLRcvBECN", 0x0033, 68, PortSlRcvBecn::new);

    private PortSlRcvBecn(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortSlRcvBecn> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Marked packets received at a service level, from 0 to 15. */
    public long packets(int sl) {
        return get(PACKETS.get(sl));
    }
}
