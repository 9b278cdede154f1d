package io.ibmad.cli.smp;

import io.ibmad.address.Lid;
import io.ibmad.attribute.Field;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.smp.PortChange;
import io.ibmad.smp.PortInfo;
import io.ibmad.text.Text;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;

/** The words that follow ibportstate's port: at most one action, and any settings with their values. */
final class PortOperations {
    private static final List<String> ACTIONS =
            List.of("query", "enable", "on", "disable", "off", "reset", "down", "arm", "active");

    private final Iterator<String> words;
    private String action = "";
    private PortChange settings = PortChange.NONE;

    PortOperations(List<String> arguments, ToLongFunction<String> keyParser) {
        words = arguments.iterator();
        while (words.hasNext()) {
            String word = words.next();
            if (!ACTIONS.contains(word)) {
                settings = withSetting(word, keyParser);

            } else if (action.isEmpty()) {
                action = word;
            } else {
                throw new IllegalArgumentException("'" + action + "' and '" + word + "' cannot be combined");
            }
        }
    }

    boolean isQuery() {
        return !hasSettings() && (action.isEmpty() || action.equals("query"));
    }

    boolean hasSettings() {
        return !settings.equals(PortChange.NONE);
    }

    boolean disables() {
        return action.equals("disable") || action.equals("off");
    }

    /** Whether the action is to enable a port that is not disabled, which would only drop its link. */
    boolean enablesInVain(PortInfo port) {
        return (action.equals("enable") || action.equals("on"))
                && !port.physicalState().equals(PhysicalState.DISABLED);
    }

    boolean setsKeyFields() {
        return settings.sets(PortInfo.M_KEY)
                || settings.sets(PortInfo.M_KEY_LEASE_PERIOD)
                || settings.sets(PortInfo.M_KEY_PROTECT_BITS);
    }

    PortChange changeFor(PortInfo port) {
        return switch (enablesInVain(port) ? "" : action) {
            case "enable", "on", "reset" -> settings.with(PortInfo.PHYSICAL_STATE, PhysicalState.POLLING.code());
            case "disable", "off" -> settings.with(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED.code());
            case "down" -> settings.with(PortInfo.PORT_STATE, PortState.DOWN.code());
            case "arm" -> settings.with(PortInfo.PORT_STATE, PortState.ARMED.code());
            case "active" -> settings.with(PortInfo.PORT_STATE, PortState.ACTIVE.code());
            default -> settings;
        };
    }

    private PortChange withSetting(String name, ToLongFunction<String> keyParser) {
        return switch (name) {
            case "speed" -> with(name, PortInfo.LINK_SPEED_ENABLED, 0, PortInfo.ALL_SPEEDS);
            case "espeed" -> withExtendedSpeeds(number(name, 0, 63));
            case "fdr10" -> settings.withFdr10(number(name, 0, 1) == 1);
            case "width" -> withWidths(number(name, 0, PortInfo.ALL_WIDTHS));
            case "vls" -> with(name, PortInfo.OPERATIONAL_VLS, 1, 5);
            case "mtu" -> with(name, PortInfo.NEIGHBOR_MTU, 1, 5);
            case "lid" -> with(name, PortInfo.LID, 1, Lid.LAST_UNICAST.value());
            case "smlid" -> with(name, PortInfo.MASTER_SM_LID, 1, Lid.LAST_UNICAST.value());
            case "lmc" -> with(name, PortInfo.LMC, 0, 7);
            case "mkey" -> settings.with(PortInfo.M_KEY, keyParser.applyAsLong(value(name)));
            case "mkeylease" -> with(name, PortInfo.M_KEY_LEASE_PERIOD, 0, 0xffff);
            case "mkeyprot" -> with(name, PortInfo.M_KEY_PROTECT_BITS, 0, 3);
            default ->
                throw new IllegalArgumentException(
                        "there is no operation '" + Text.excerpt(name) + "' (see 'ibmad ibportstate --help')");
        };
    }

    /** The bit above the five of LinkSpeedExtEnabled is XDR. */
    private PortChange withExtendedSpeeds(int mask) {
        return settings.with(PortInfo.LINK_SPEED_EXT_ENABLED, mask & PortInfo.ALL_EXTENDED_SPEEDS)
                .with(PortInfo.LINK_SPEED_EXT_ENABLED_2, mask >>> PortInfo.LINK_SPEED_EXT_ENABLED.width());
    }

    private PortChange withWidths(int mask) {
        return settings.with(
                PortInfo.LINK_WIDTH_ENABLED,
                mask == PortInfo.ALL_WIDTHS ? mask : Numbers.checkRange("width", mask, 0, 31));
    }

    private PortChange with(String name, Field<PortInfo> field, int min, int max) {
        return settings.with(field, number(name, min, max));
    }

    private int number(String name, int min, int max) {
        return Numbers.parse(name, value(name), min, max);
    }

    private String value(String name) {
        if (!words.hasNext()) {
            throw new IllegalArgumentException("'" + name + "' needs a value");
        }
        return words.next();
    }
}
