package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * Forward congestion notifications received, by service level.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}.
 */
public final class PortSlRcvFecn extends PmaAttribute<PortSlRcvFecn> {
    private static final Layout<PortSlRcvFecn> LAYOUT = new Layout<>();

    public static final Field<PortSlRcvFecn> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortSlRcvFecn> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortSlRcvFecn>> PACKETS =
            LAYOUT.entries("PortSLRcvFECN", 32, 32, 16, Format.Plain.COUNTER);

    public static final AttributeType<PortSlRcvFecn> TYPE =
            LAYOUT.type("PortSLRcvFECN", 0x0032, 68, PortSlRcvFecn::new);

    private PortSlRcvFecn(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortSlRcvFecn> type() {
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
