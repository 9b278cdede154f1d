package io.ibmad.mad;

import io.ibmad.internal.codec.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * A management class: which agent of a port a MAD is for.
 *
 * @param code the MgmtClass field
 * @param version the ClassVersion field
 * @param oui the vendor's 24-bit identifier for classes 0x30 to 0x4f, and 0 for all others
 */
public record ManagementClass(int code, int version, int oui) {
    /** Subnet management, routed by LID. */
    public static final ManagementClass SUBNET = new ManagementClass(0x01, 1, 0);

    /** Subnet management along a directed route. */
    public static final ManagementClass SUBNET_DIRECTED = new ManagementClass(0x81, 1, 0);

    /** Subnet administration. */
    public static final ManagementClass ADMINISTRATION = new ManagementClass(0x03, 2, 0);

    /** Performance management. */
    public static final ManagementClass PERFORMANCE = new ManagementClass(0x04, 1, 0);

    /** Congestion control. */
    public static final ManagementClass CONGESTION_CONTROL = new ManagementClass(0x21, 2, 0);

    /** The Q_Key that the MADs of every class but subnet management carry. */
    public static final long GENERAL_SERVICES_Q_KEY = 0x8001_0000L;

    private static final ManagementClass[] KNOWN = {
        SUBNET, SUBNET_DIRECTED, ADMINISTRATION, PERFORMANCE, CONGESTION_CONTROL
    };
    private static final int BASEBOARD = 0x05;
    private static final int DEVICE_MANAGEMENT = 0x06;
    private static final int DEVICE_ADMINISTRATION = 0x10;
    private static final int BOOT_INFORMATION = 0x12;
    private static final int CONGESTION_LOG = 0x0013;

    /** Refuses values that do not fit their fields, and an OUI on a class that has none. */
    public ManagementClass {
        Numbers.checkRange("management class", code, 0, 0xff);
        Numbers.checkRange("class version", version, 0, 0xff);
        Numbers.checkRange("OUI", oui, 0, hasOui(code) ? 0xffffff : 0);
    }

    /** The class that an encoded MAD names, which is the very constant above if it equals one. */
    public static ManagementClass of(byte[] mad) {
        int code = (int) MadHeader.MANAGEMENT_CLASS.get(mad, 0);
        int oui = hasOui(code) ? (int) VendorHeader.OUI.get(mad, 0) : 0;
        int version = (int) MadHeader.CLASS_VERSION.get(mad, 0);
        for (ManagementClass known : KNOWN) {
            if (known.code == code && known.version == version) {
                return known;
            }
        }
        return new ManagementClass(code, version, oui);
    }

    /** Whether MADs of this class are SMPs, which travel on queue pair 0 without flow control. */
    public boolean isSubnetManagement() {
        return code == SUBNET.code || code == SUBNET_DIRECTED.code;
    }

    /** Whether this is a vendor class that carries an OUI. */
    public boolean hasOui() {
        return hasOui(code);
    }

    /** Whether a message of this class may span several MADs (RMPP). */
    public boolean allowsRmpp() {
        return code == ADMINISTRATION.code
                || code == DEVICE_MANAGEMENT
                || code == DEVICE_ADMINISTRATION
                || code == BOOT_INFORMATION
                || hasOui();
    }

    /** The byte at which the attribute starts in a MAD of this class. */
    public int dataOffset() {
        return switch (code) {
            case 0x01, 0x81, 0x04, 0x21, BASEBOARD, DEVICE_MANAGEMENT, DEVICE_ADMINISTRATION, BOOT_INFORMATION -> 64;
            case 0x03 -> 56;
            default -> hasOui() ? 40 : MadHeader.SIZE;
        };
    }

    /** The byte at which one attribute starts. Only CongestionLog differs: it is so long that it starts early. */
    public int dataOffset(int attributeId) {
        return code == CONGESTION_CONTROL.code && attributeId == CONGESTION_LOG ? 32 : dataOffset();
    }

    private static boolean hasOui(int code) {
        return code >= 0x30 && code <= 0x4f;
    }

    // A record's own equals and hashCode are generated on their first call, which would delay every survey.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ManagementClass that && code == that.code && version == that.version && oui == that.oui;
    }

    @Override
    public int hashCode() {
        return (oui << 16) ^ (version << 8) ^ code;
    }

    @Override
    public String toString() {
        return switch (code) {
            case 0x01 -> "Subn";
            case 0x81 -> "Subn (directed route)";
            case 0x03 -> "SubnAdm";
            case 0x04 -> "Perf";
            case 0x21 -> "CC";
            default -> "class " + Numbers.hex(code, 2);
        };
    }
}
