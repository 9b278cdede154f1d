package io.ibmad.congestion;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;

/**
 * The key that guards a congestion control agent.
 *
 * <p>Source: IBA A10.4.3.4.
 */
public final class CongestionKeyInfo extends CongestionAttribute<CongestionKeyInfo> {

    private static final Layout<CongestionKeyInfo> LAYOUT = new Layout<>();

    public static final Field<CongestionKeyInfo> CC_KEY = LAYOUT.field("CC_Key", 0, 64, Format.Plain.KEY);
    public static final Field<CongestionKeyInfo> PROTECT_BIT = LAYOUT.decimal("CC_KeyProtectBit", 64, 1);
    public static final Field<CongestionKeyInfo> LEASE_PERIOD = LAYOUT.decimal("CC_KeyLeasePeriod", 80, 16);
    public static final Field<CongestionKeyInfo> VIOLATIONS = LAYOUT.decimal("CC_KeyViolations", 96, 16);

    public static final AttributeType<CongestionKeyInfo> TYPE =
            LAYOUT.type("CongestionKeyInfo", 0x0012, 16, CongestionKeyInfo::new);

    private CongestionKeyInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<CongestionKeyInfo> type() {
        return TYPE;
    }

    /** The key itself. */
    public long ccKey() {
        return get(CC_KEY);
    }

    /** Whether the key is protected. */
    public boolean protectBit() {
        return getFlag(PROTECT_BIT);
    }

    /** How long the protect bit stays set. */
    public int leasePeriod() {
        return getInt(LEASE_PERIOD);
    }

    /** How many MADs arrived with a wrong key. */
    public int violations() {
        return getInt(VIOLATIONS);
    }
}
