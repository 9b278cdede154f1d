package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * What a switch port dropped through congestion, by virtual lane.
 *
 * <p>Source: IBA 16.1.4.9.
 */
public final class SwPortVlCongestion extends PmaAttribute<SwPortVlCongestion> {
    private static final Layout<SwPortVlCongestion> LAYOUT = new Layout<>();

    public static final Field<SwPortVlCongestion> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<SwPortVlCongestion> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<SwPortVlCongestion>> DISCARDS =
            LAYOUT.entries("SWPortVLCongestion", 32, 16, 16, Format.Plain.COUNTER);

    public static final AttributeType<SwPortVlCongestion> TYPE =
            LAYOUT.type("SwPortVLCongestion", 0x0030, 36, SwPortVlCongestion::new);

    private SwPortVlCongestion(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SwPortVlCongestion> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Packets dropped on a virtual lane, from 0 to 15. */
    public int discards(int vl) {
        return getInt(DISCARDS.get(vl));
    }
}
