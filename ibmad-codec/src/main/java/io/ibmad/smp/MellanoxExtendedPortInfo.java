package io.ibmad.smp;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The vendor attribute that tells FDR10 from QDR. The modifier is the port. Other vendors may give its ID another
 * meaning, so ask {@link #isKnownTo} first.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}.
 */
public final class MellanoxExtendedPortInfo extends SmpAttribute<MellanoxExtendedPortInfo> {
    private static final int BULL = 0x119f;

    private static final Layout<MellanoxExtendedPortInfo> LAYOUT = new Layout<>();

    public static final Field<MellanoxExtendedPortInfo> STATE_CHANGE_ENABLE = LAYOUT.hex("StateChangeEnable", 24, 8);
    public static final Field<MellanoxExtendedPortInfo> LINK_SPEED_SUPPORTED = LAYOUT.hex("LinkSpeedSupported", 56, 8);
    public static final Field<MellanoxExtendedPortInfo> LINK_SPEED_ENABLED = LAYOUT.hex("LinkSpeedEnabled", 88, 8);
    public static final Field<MellanoxExtendedPortInfo> LINK_SPEED_ACTIVE = LAYOUT.hex("LinkSpeedActive", 120, 8);

    public static final AttributeType<MellanoxExtendedPortInfo> TYPE =
            LAYOUT.type("MellanoxExtendedPortInfo", 0xff90, 64, MellanoxExtendedPortInfo::new);

    private MellanoxExtendedPortInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<MellanoxExtendedPortInfo> type() {
        return TYPE;
    }

    @Override
    public int modifierFor(int port) {
        return port;
    }

    /** The vendor's mask of permitted state changes. */
    public int stateChangeEnable() {
        return getInt(STATE_CHANGE_ENABLE);
    }

    /** Bit 0 says that the port is capable of FDR10. */
    public int linkSpeedSupported() {
        return getInt(LINK_SPEED_SUPPORTED);
    }

    /** Bit 0 says that the link may train to FDR10. */
    public int linkSpeedEnabled() {
        return getInt(LINK_SPEED_ENABLED);
    }

    /** Bit 0 says that the link runs at FDR10. */
    public int linkSpeedActive() {
        return getInt(LINK_SPEED_ACTIVE);
    }

    /** Whether the node is a model that is known to have this attribute. */
    public static boolean isKnownTo(NodeInfo node) {
        return isMellanoxModel(node.deviceId()) || (node.vendorId() == BULL && isBullModel(node.deviceId()));
    }

    // The vendor ID is not checked, because resellers put their own on these models.
    private static boolean isMellanoxModel(int device) {
        return switch (device) {
            case 0xa2d2, 0xc738, 0xc739, 0xc73a, 0xc73b, 0xc839, 0xcb20, 0xcf08, 0xcf09, 0xd2f0 -> true;
            default -> device >= 0x1003 && device <= 0x101b;
        };
    }

    private static boolean isBullModel(int device) {
        return switch (device) {
            case 0x1b02, 0x1b33, 0x1b40, 0x1b41, 0x1b50, 0x1b60, 0x1b61, 0x1b73, 0x1b83, 0x1b93, 0x1b94 -> true;
            case 0x1ba0, 0x1bb4, 0x1bb5, 0x1bc4, 0x1bc5, 0x1bc6, 0x1bf0 -> true;
            default -> device >= 0x1bd0 && device <= 0x1bd5;
        };
    }
}
