package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * The packets that a port received with one opcode, by virtual lane.
 *
 * <p>Source: IBA 16.1.4.5.
 */
public final class PortVlOpPackets extends PmaAttribute<PortVlOpPackets> {
    private static final Layout<PortVlOpPackets> LAYOUT = new Layout<>();

    public static final Field<PortVlOpPackets> OP_CODE = LAYOUT.hex("OpCode", 0, 8);
    public static final Field<PortVlOpPackets> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortVlOpPackets> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortVlOpPackets>> PACKETS =
            LAYOUT.entries("PortVLOpPackets", 32, 16, 16, Format.Plain.COUNTER);

    public static final AttributeType<PortVlOpPackets> TYPE =
            LAYOUT.type("PortVLOpPackets", 0x0019, 36, PortVlOpPackets::new);

    private PortVlOpPackets(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortVlOpPackets> type() {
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

    /** Packets received on a virtual lane, from 0 to 15. */
    public int packets(int vl) {
        return getInt(PACKETS.get(vl));
    }
}
