package io.ibmad.smp;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The forward error correction of a port with {@link PortCapability#PORT_INFO_EXTENDED}. The modifier is the port.
 *
 * <p>Source: OpenSM's {@code iba/ib_types.h}.
 */
public final class PortInfoExtended extends SmpAttribute<PortInfoExtended> {

    private static final Layout<PortInfoExtended> LAYOUT = new Layout<>();

    public static final Field<PortInfoExtended> CAPABILITY_MASK = LAYOUT.hex("CapabilityMask/CapMask", 0, 32);
    public static final Field<PortInfoExtended> FEC_MODE_ACTIVE = LAYOUT.decimal("FECModeActive", 32, 16);
    public static final Field<PortInfoExtended> FDR_FEC_MODE_SUPPORTED = LAYOUT.hex("FDRFECModeSupported", 48, 16);
    public static final Field<PortInfoExtended> FDR_FEC_MODE_ENABLED = LAYOUT.hex("FDRFECModeEnabled", 64, 16);
    public static final Field<PortInfoExtended> EDR_FEC_MODE_SUPPORTED = LAYOUT.hex("EDRFECModeSupported", 80, 16);
    public static final Field<PortInfoExtended> EDR_FEC_MODE_ENABLED = LAYOUT.hex("EDRFECModeEnabled", 96, 16);
    public static final Field<PortInfoExtended> HDR_FEC_MODE_SUPPORTED = LAYOUT.hex("HDRFECModeSupported", 112, 16);
    public static final Field<PortInfoExtended> HDR_FEC_MODE_ENABLED = LAYOUT.hex("HDRFECModeEnabled", 128, 16);
    public static final Field<PortInfoExtended> NDR_FEC_MODE_SUPPORTED = LAYOUT.hex("NDRFECModeSupported", 144, 16);
    public static final Field<PortInfoExtended> NDR_FEC_MODE_ENABLED = LAYOUT.hex("NDRFECModeEnabled", 160, 16);

    public static final AttributeType<PortInfoExtended> TYPE =
            LAYOUT.type("PortInfoExtended", 0x0033, 64, PortInfoExtended::new);

    private PortInfoExtended(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortInfoExtended> type() {
        return TYPE;
    }

    @Override
    public int modifierFor(int port) {
        return port;
    }

    /** Bit 0 says that the FEC fields are valid. */
    public long capabilityMask() {
        return get(CAPABILITY_MASK);
    }

    /** The error correction in use: 0 none, 1 Fire code, 2 Reed-Solomon, 3 low-latency Reed-Solomon. */
    public int fecModeActive() {
        return getInt(FEC_MODE_ACTIVE);
    }

    /** The mask of corrections that the port is capable of at FDR. */
    public int fdrFecModeSupported() {
        return getInt(FDR_FEC_MODE_SUPPORTED);
    }

    /** The mask of corrections that the link may use at FDR. */
    public int fdrFecModeEnabled() {
        return getInt(FDR_FEC_MODE_ENABLED);
    }

    /** The mask of corrections that the port is capable of at EDR. */
    public int edrFecModeSupported() {
        return getInt(EDR_FEC_MODE_SUPPORTED);
    }

    /** The mask of corrections that the link may use at EDR. */
    public int edrFecModeEnabled() {
        return getInt(EDR_FEC_MODE_ENABLED);
    }

    /** The mask of corrections that the port is capable of at HDR. */
    public int hdrFecModeSupported() {
        return getInt(HDR_FEC_MODE_SUPPORTED);
    }

    /** The mask of corrections that the link may use at HDR. */
    public int hdrFecModeEnabled() {
        return getInt(HDR_FEC_MODE_ENABLED);
    }

    /** The mask of corrections that the port is capable of at NDR. */
    public int ndrFecModeSupported() {
        return getInt(NDR_FEC_MODE_SUPPORTED);
    }

    /** The mask of corrections that the link may use at NDR. */
    public int ndrFecModeEnabled() {
        return getInt(NDR_FEC_MODE_ENABLED);
    }

    /** Whether the link uses either Reed-Solomon code, which changes the layout of its extended speed counters. */
    public boolean isRsFecActive() {
        return (capabilityMask() & 1) != 0 && (fecModeActive() == 2 || fecModeActive() == 3);
    }
}
