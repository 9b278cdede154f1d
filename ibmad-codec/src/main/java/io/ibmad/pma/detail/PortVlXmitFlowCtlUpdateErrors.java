package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * Flow control updates that failed to arrive, by virtual lane.
 *
 * <p>Source: IBA 16.1.4.7.
 */
public final class PortVlXmitFlowCtlUpdateErrors extends PmaAttribute<PortVlXmitFlowCtlUpdateErrors> {
    private static final Layout<PortVlXmitFlowCtlUpdateErrors> LAYOUT = new Layout<>();

    public static final Field<PortVlXmitFlowCtlUpdateErrors> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortVlXmitFlowCtlUpdateErrors> COUNTER_SELECT =
            LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortVlXmitFlowCtlUpdateErrors>> ERRORS =
            LAYOUT.entries("PortVLXmitFlowCtlUpdateErrors", 32, 2, 16, Format.Plain.COUNTER);

    public static final AttributeType<PortVlXmitFlowCtlUpdateErrors> TYPE =
            LAYOUT.type("PortVLXmitFlowCtlUpdateErrors", 0x001b, 8, PortVlXmitFlowCtlUpdateErrors::new);

    private PortVlXmitFlowCtlUpdateErrors(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortVlXmitFlowCtlUpdateErrors> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Missed updates on a virtual lane, from 0 to 15. */
    public int errors(int vl) {
        return getInt(ERRORS.get(vl));
    }
}
