package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * The data that a port received with one opcode, by virtual lane.
 *
 * <p>Source: IBA 16.1.4.6.
 */
public final class PortVlOpData extends PmaAttribute<PortVlOpData> {
    private static final Layout<PortVlOpData> LAYOUT = new Layout<>();

    public static final Field<PortVlOpData> OP_CODE = LAYOUT.hex("OpCode", 0, 8);
    public static final Field<PortVlOpData> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortVlOpData> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortVlOpData>> DATA =
            LAYOUT.entries("PortVLOpData", 32, 32, 16, Format.Plain.COUNTER);

    public static final AttributeType<PortVlOpData> TYPE = LAYOUT.type("PortVLOpData", 0x001a, 68, PortVlOpData::new);

    private PortVlOpData(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortVlOpData> type() {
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

    /** Data received on a virtual lane, from 0 to 15. */
    public long data(int vl) {
        return get(DATA.get(vl));
    }
}
