package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;

/**
 * What a port received with one opcode.
 *
 * <p>Source: IBA 16.1.4.3.
 */
public final class PortOpRcvCounters extends PmaAttribute<PortOpRcvCounters> {
    private static final Layout<PortOpRcvCounters> LAYOUT = new Layout<>();

    public static final Field<PortOpRcvCounters> OP_CODE = LAYOUT.hex("OpCode", 0, 8);
    public static final Field<PortOpRcvCounters> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortOpRcvCounters> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final Field<PortOpRcvCounters> RCV_PACKETS = LAYOUT.counter("PortOpRcvPkts", 32, 32);
    public static final Field<PortOpRcvCounters> RCV_DATA = LAYOUT.counter("PortOpRcvData", 64, 32);

    public static final AttributeType<PortOpRcvCounters> TYPE =
            LAYOUT.type("PortOpRcvCounters", 0x0017, 12, PortOpRcvCounters::new);

    private PortOpRcvCounters(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortOpRcvCounters> type() {
        return TYPE;
    }

    /** The packet opcode that is counted. */
    public int opCode() {
        return getInt(OP_CODE);
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Packets received. */
    public long rcvPackets() {
        return get(RCV_PACKETS);
    }

    /** Data received. */
    public long rcvData() {
        return get(RCV_DATA);
    }
}
