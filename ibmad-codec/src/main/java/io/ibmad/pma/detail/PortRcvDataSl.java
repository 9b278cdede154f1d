package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;
import java.util.List;

/**
 * The data that a port received, by service level.
 *
 * <p>Source: IBA A13.6.5.
 */
public final class PortRcvDataSl extends PmaAttribute<PortRcvDataSl> {
    private static final Layout<PortRcvDataSl> LAYOUT = new Layout<>();

    public static final Field<PortRcvDataSl> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortRcvDataSl> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final List<Field<PortRcvDataSl>> DATA_WORDS =
            LAYOUT.entries("RcvDataSL", 32, 32, 16, Format.Plain.COUNTER);

    public static final AttributeType<PortRcvDataSl> TYPE =
            LAYOUT.type("PortRcvDataSL", 0x0037, 68, PortRcvDataSl::new);

    private PortRcvDataSl(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortRcvDataSl> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Words of four bytes received at a service level, from 0 to 15. */
    public long dataWords(int sl) {
        return get(DATA_WORDS.get(sl));
    }
}
