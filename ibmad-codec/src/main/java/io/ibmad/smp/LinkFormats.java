package io.ibmad.smp;

import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkSpeed.Family;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.VirtualLanes;
import java.util.StringJoiner;
import java.util.function.LongFunction;

/** The link fields of PortInfo in the words of infiniband-diags. */
final class LinkFormats {
    private static final String UNUSUAL = " (IBA extension)";

    private LinkFormats() {}

    static String width(long code) {
        LinkWidth width = LinkWidth.of((int) code);
        return width.isKnown() ? width.lanes() + "X" : undefined(code);
    }

    static String widths(long mask) {
        return mask == 0 ? undefined(mask) : alternatives(mask, 5, LinkFormats::width);
    }

    /** The C tools mark every mask of known widths as an extension, except for the combinations listed here. */
    static String supportedWidths(long mask) {
        boolean usual = switch ((int) mask) {
            case 1, 3, 7, 11, 15, 17, 19, 23, 27, 31 -> true;
            default -> mask > 31;
        };
        return widths(mask) + (usual ? "" : UNUSUAL);
    }

    static String speed(long code) {
        return code == 0 ? "Extended speed" : gbps(Family.LEGACY, code);
    }

    static String speeds(long mask) {
        String speeds = mask == 0 ? undefined(mask) : alternatives(mask, 3, LinkFormats::speed);
        return mask < 8 && mask % 2 == 0 ? speeds + UNUSUAL : speeds;
    }

    static String extendedSpeed(long code) {
        return code == 0 ? "No Extended Speed" : gbps(Family.EXTENDED, code);
    }

    static String extendedSpeeds(long mask) {
        return mask == 0 ? "0" : alternatives(mask, 4, LinkFormats::extendedSpeed);
    }

    static String enabledExtendedSpeeds(long mask) {
        return mask == PortInfo.NO_EXTENDED_SPEEDS ? "Extended link speeds disabled" : extendedSpeeds(mask);
    }

    static String extendedSpeed2(long code) {
        return code == 0 ? "No Extended Speed 2" : gbps(Family.EXTENDED_2, code);
    }

    static String extendedSpeeds2(long mask) {
        if (mask > LinkSpeed.XDR.code()) {
            // The C tools print this space too.
            return " " + undefined(mask);
        }
        return mask == 0 ? "0" : extendedSpeed2(mask);
    }

    static String downState(long code) {
        return code <= PhysicalState.POLLING.code()
                ? PhysicalState.of((int) code).toString()
                : "?(" + code + ")";
    }

    static String operationalLanes(long code) {
        return code == 0 ? "No change" : VirtualLanes.of((int) code).toString();
    }

    private static String gbps(Family family, long code) {
        LinkSpeed speed = LinkSpeed.of(family, (int) code);
        return speed.isKnown() ? speed.signalledGbps() + " Gbps" : undefined(code);
    }

    private static String alternatives(long mask, int knownBits, LongFunction<String> printer) {
        StringJoiner text = new StringJoiner(" or ");
        for (int bit = 0; bit < knownBits; bit++) {
            if ((mask & (1L << bit)) != 0) {
                text.add(printer.apply(1L << bit));
            }
        }
        if (mask >>> knownBits != 0) {
            text.add(undefined(mask));
        }
        return text.toString();
    }

    private static String undefined(long code) {
        return "undefined (" + code + ")";
    }
}
