package io.ibmad.smp;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * Whether a Mellanox (NVIDIA) switch may send a packet out of another port than its linear forwarding table names. Ask
 * {@link MellanoxCapabilities#hasAdaptiveRouting} first.
 *
 * <p>Source: {@code iba/ib_types.h} of NVIDIA's edition of OpenSM. It is asked for with modifier 0, which no
 * device has confirmed.
 */
public final class AdaptiveRoutingInfo extends SmpAttribute<AdaptiveRoutingInfo> {

    private static final Layout<AdaptiveRoutingInfo> LAYOUT = new Layout<>();

    public static final Field<AdaptiveRoutingInfo> ENABLED = LAYOUT.decimal("Enabled", 31, 1);

    public static final AttributeType<AdaptiveRoutingInfo> TYPE =
            LAYOUT.type("AdaptiveRoutingInfo", 0xff20, 16, AdaptiveRoutingInfo::new);

    private AdaptiveRoutingInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<AdaptiveRoutingInfo> type() {
        return TYPE;
    }

    /** Whether adaptive routing is on. */
    public boolean enabled() {
        return getFlag(ENABLED);
    }

    @Override
    public boolean isOnlyOnSwitches() {
        return true;
    }
}
