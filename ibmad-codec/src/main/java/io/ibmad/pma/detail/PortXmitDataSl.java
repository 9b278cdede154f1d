package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * The data that a port sent, by service level.
 *
 * <p>Source: IBA A13.6.5.
 */
public final class PortXmitDataSl extends PmaAttribute<PortXmitDataSl> {
    private static final Layout<PortXmitDataSl> LAYOUT = new Layout<>();

    public static final Field<PortXmitDataSl> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortXmitDataSl> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortXmitDataSl>> DATA_WORDS =
            LAYOUT.entries("XmtDataSL", 32, 32, 16, Format.Plain.COUNTER);

    public static final AttributeType<PortXmitDataSl> TYPE =
            LAYOUT.type("PortXmitDataSL", 0x0036, 68, PortXmitDataSl::new);

    private PortXmitDataSl(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortXmitDataSl> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Words of four bytes sent at a service level, from 0 to 15. */
    public long dataWords(int sl) {
        return get(DATA_WORDS.get(sl));
    }
}
