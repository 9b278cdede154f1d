package io.ibmad.testkit.device;

import static io.ibmad.pma.PmaCapability.ALL_PORT_SELECT;
import static io.ibmad.pma.PmaCapability.EXTENDED_ERRORS;
import static io.ibmad.pma.PmaCapability.EXTENDED_WIDTH;
import static io.ibmad.pma.PmaCapability.EXTENDED_WIDTH_NO_IETF;
import static io.ibmad.pma.PmaCapability.QP1_DROPPED;
import static io.ibmad.pma.PmaCapability.RS_FEC_COUNTERS;
import static io.ibmad.pma.PmaCapability.XMIT_WAIT;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.codec.Vendors;
import io.ibmad.link.LinkSpeed;
import io.ibmad.pma.PmaCapability;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What kind of device a simulated node is. Start from a generation and change what the test is about.
 *
 * @param speed the fastest that its ports can train to; they also know every slower speed
 * @param model who made it, and what it runs
 * @param enhancedPort0 whether, as a switch, it has counters and arbitration tables on port 0
 * @param pmaCapabilities what its performance agent announces and offers
 * @param leavesGarbage whether counter fields that it does not announce hold nonsense rather than zero
 */
public record DeviceProfile(
        LinkSpeed speed,
        Model model,
        boolean enhancedPort0,
        Set<PmaCapability> pmaCapabilities,
        boolean leavesGarbage) {
    /** 10 Gb/s, with counters of at most 32 bits and no PortXmitWait. */
    public static final DeviceProfile SDR = generation(LinkSpeed.SDR, 0x5a44, 0xb924, "3.5.0");

    /** 20 Gb/s, with 32-bit counters that can be summed over all ports. */
    public static final DeviceProfile DDR = generation(LinkSpeed.DDR, 0x634a, 0xb924, "2.7.0", ALL_PORT_SELECT);

    /** 40 Gb/s, with PortXmitWait and 64-bit data and packet counters. */
    public static final DeviceProfile QDR =
            generation(LinkSpeed.QDR, 0x673c, 0xbd36, "2.9.1000", ALL_PORT_SELECT, EXTENDED_WIDTH_NO_IETF, XMIT_WAIT);

    /** 56 Gb/s, with all eight 64-bit traffic counters. */
    public static final DeviceProfile FDR =
            generation(LinkSpeed.FDR, 0x1003, 0xc738, "2.42.5000", ALL_PORT_SELECT, EXTENDED_WIDTH, XMIT_WAIT);

    /** The FDR devices at 40 Gb/s of data, a speed that PortInfo reports as QDR. */
    public static final DeviceProfile FDR10 = FDR.withSpeed(LinkSpeed.FDR10);

    /** 100 Gb/s, with every counter at 64 bits. */
    public static final DeviceProfile EDR = recent(LinkSpeed.EDR, 0x1013, 0xcb20, "12.28.2006");

    /** 200 Gb/s, and the first with 2x links. The default. */
    public static final DeviceProfile HDR = recent(LinkSpeed.HDR, 0x101b, 0xd2f0, "20.39.1002");

    /** 400 Gb/s. */
    public static final DeviceProfile NDR = recent(LinkSpeed.NDR, 0x1021, 0xd2f2, "28.39.1002");

    /** 800 Gb/s. */
    public static final DeviceProfile XDR = recent(LinkSpeed.XDR, 0x1023, 0xd2f4, "40.44.1036");

    /**
     * A product and its firmware.
     *
     * @param vendorId NodeInfo:VendorID
     * @param adapterId NodeInfo:DeviceID of an adapter or router
     * @param switchId NodeInfo:DeviceID of a switch
     * @param firmware three numbers, such as {@code 20.39.1002}
     */
    public record Model(int vendorId, int adapterId, int switchId, String firmware) {
        /** Refuses values that do not fit their fields. */
        public Model {
            Numbers.checkRange("vendor ID", vendorId, 0, 0xffffff);
            Numbers.checkRange("device ID", adapterId, 0, 0xffff);
            Numbers.checkRange("device ID", switchId, 0, 0xffff);
            if (!isVersion(firmware)) {
                throw new IllegalArgumentException("firmware '" + firmware + "' is not written like 20.39.1002");
            }
        }

        private static boolean isVersion(String text) {
            return text.matches("\\d{1,9}\\.\\d{1,9}\\.\\d{1,9}");
        }
    }

    /** Copies the set, and refuses a speed that no device has. */
    public DeviceProfile {
        pmaCapabilities = Set.copyOf(pmaCapabilities);
        if (!speed.isKnown()) {
            throw new IllegalArgumentException("speed " + speed + " is none of " + LinkSpeed.KNOWN);
        }
    }

    /** The oldest generation that has this speed, or for a speed newer than this library the latest. */
    public static DeviceProfile of(LinkSpeed speed) {
        return Stream.of(SDR, DDR, QDR, FDR10, FDR, EDR, HDR, NDR)
                .filter(profile -> profile.speed.compareTo(speed) >= 0)
                .findFirst()
                .orElse(XDR);
    }

    /** This device with another top speed. */
    public DeviceProfile withSpeed(LinkSpeed speed) {
        return new DeviceProfile(speed, model, enhancedPort0, pmaCapabilities, leavesGarbage);
    }

    /** This device under other IDs. Only Mellanox's (vendor 0x2c9) tell their firmware over the wire. */
    public DeviceProfile withDevice(int vendorId, int deviceId) {
        return with(new Model(vendorId, deviceId, deviceId, model.firmware));
    }

    /** This device with other firmware, such as {@code 20.31.1014}. */
    public DeviceProfile withFirmware(String firmware) {
        return with(new Model(model.vendorId, model.adapterId, model.switchId, firmware));
    }

    /** This device with an enhanced port 0, as every generation starts, or with a base one. */
    public DeviceProfile withEnhancedPort0(boolean enhanced) {
        return new DeviceProfile(speed, model, enhanced, pmaCapabilities, leavesGarbage);
    }

    /** This device with exactly these performance capabilities. */
    public DeviceProfile withPma(PmaCapability... capabilities) {
        return new DeviceProfile(speed, model, enhancedPort0, Set.copyOf(List.of(capabilities)), leavesGarbage);
    }

    /** This device with nonsense in the counter fields that it does not announce, which a reader must ignore. */
    public DeviceProfile withGarbage() {
        return new DeviceProfile(speed, model, enhancedPort0, pmaCapabilities, true);
    }

    private DeviceProfile with(Model other) {
        return new DeviceProfile(speed, other, enhancedPort0, pmaCapabilities, leavesGarbage);
    }

    private static DeviceProfile recent(LinkSpeed speed, int adapterId, int switchId, String firmware) {
        return generation(speed, adapterId, switchId, firmware)
                .withPma(ALL_PORT_SELECT, EXTENDED_WIDTH, XMIT_WAIT, RS_FEC_COUNTERS, QP1_DROPPED, EXTENDED_ERRORS);
    }

    private static DeviceProfile generation(
            LinkSpeed speed, int adapterId, int switchId, String firmware, PmaCapability... capabilities) {
        return new DeviceProfile(
                speed, new Model(Vendors.MELLANOX, adapterId, switchId, firmware), true, Set.of(capabilities), false);
    }
}
