package io.ibmad.smp;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * Which vendor attributes a Mellanox (NVIDIA) device has. It is the part of the SMP attribute GeneralInfo that {@link
 * #MODIFIER} selects. Other vendors may give its ID another meaning.
 *
 * <p>Source: {@code iba/ib_types.h} of NVIDIA's edition of OpenSM.
 */
public final class MellanoxCapabilities extends SmpAttribute<MellanoxCapabilities> {
    /** The attribute modifier that asks for the capabilities. */
    public static final int MODIFIER = 4;

    /** Each of the two revisions of adaptive routing has a bit. Quantum-2 sets only the later one. */
    private static final int ADAPTIVE_ROUTING = 0b110;

    private static final Layout<MellanoxCapabilities> LAYOUT = new Layout<>();

    public static final Field<MellanoxCapabilities> CAPABILITY_MASK = LAYOUT.hex("CapabilityMask", 0, 32);

    public static final AttributeType<MellanoxCapabilities> TYPE =
            LAYOUT.type("MellanoxCapabilities", 0xff17, 16, MellanoxCapabilities::new);

    private MellanoxCapabilities(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<MellanoxCapabilities> type() {
        return TYPE;
    }

    /** Capabilities 0 to 31, each in the bit of its number. */
    public long capabilityMask() {
        return get(CAPABILITY_MASK);
    }

    @Override
    public int modifierFor(int port) {
        return MODIFIER;
    }

    /** Whether the device has {@link AdaptiveRoutingInfo}. */
    public boolean hasAdaptiveRouting() {
        return (capabilityMask() & ADAPTIVE_ROUTING) != 0;
    }
}
