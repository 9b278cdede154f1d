package io.ibmad.congestion;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * What a node can do for congestion control.
 *
 * <p>Source: IBA A10.4.3.3.
 */
public final class CongestionInfo extends CongestionAttribute<CongestionInfo> {

    private static final Layout<CongestionInfo> LAYOUT = new Layout<>();

    public static final Field<CongestionInfo> CAPABILITIES = LAYOUT.hex("CongestionInfo", 0, 16);
    public static final Field<CongestionInfo> CONTROL_TABLE_CAP = LAYOUT.decimal("ControlTableCap", 16, 8);

    public static final AttributeType<CongestionInfo> TYPE =
            LAYOUT.type("CongestionInfo", 0x0011, 8, CongestionInfo::new);

    private CongestionInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<CongestionInfo> type() {
        return TYPE;
    }

    /** One bit for each optional feature. */
    public int capabilities() {
        return getInt(CAPABILITIES);
    }

    /** How many blocks its {@link CongestionControlTable} can have. */
    public int controlTableCap() {
        return getInt(CONTROL_TABLE_CAP);
    }
}
