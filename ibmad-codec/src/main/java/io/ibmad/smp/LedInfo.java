package io.ibmad.smp;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The identifying light of a node with {@link PortCapability#LED_INFO}.
 *
 * <p>Source: IBA 14.2.5.15.
 */
public final class LedInfo extends SmpAttribute<LedInfo> {

    private static final Layout<LedInfo> LAYOUT = new Layout<>();

    public static final Field<LedInfo> LED_MASK = LAYOUT.decimal("LedMask", 0, 1);

    public static final AttributeType<LedInfo> TYPE = LAYOUT.type("LedInfo", 0x0031, 8, LedInfo::new);

    private LedInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<LedInfo> type() {
        return TYPE;
    }

    /** Whether the light is on. */
    public boolean ledMask() {
        return getFlag(LED_MASK);
    }
}
