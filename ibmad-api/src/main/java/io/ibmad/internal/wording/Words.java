package io.ibmad.internal.wording;

import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.time.Duration;

/** The wording that findings, pages and commands share. */
public final class Words {
    /** The next step at a bad cable. */
    public static final String SERVICE_CABLE =
            "Reseat and clean both ends, and replace the cable if that does not help.";

    private Words() {}

    /** A port, and the other end of its cable if that is known. */
    public static String cable(Port port) {
        return place(port) + port.peer().map(peer -> " <-> " + place(peer)).orElse("");
    }

    /** A port by name and number, or a whole switch by name. */
    public static String place(Port port) {
        return port.number() == 0 ? name(port.node()) : name(port.node()) + " port " + port.number();
    }

    /** A node as people call it, with its GUID if that name does not tell it from others. */
    public static String name(Node node) {
        // An adapter's name is short already, and its short name would pass over some entries of a name map.
        String name = node.isSwitch() ? node.shortName() : node.name().strip();
        if (name.isEmpty()) {
            return node.guid().toString();
        }
        // Unmanaged switches and unconfigured hosts all keep the maker's description.
        return name.contains("Mellanox") ? name + " (" + node.guid() + ")" : name;
    }

    /** An amount with its noun, singular or plural. */
    public static String count(long amount, String noun) {
        return number(amount) + " " + noun + (amount == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
    }

    /** An unsigned number, with commas. */
    public static String number(long value) {
        StringBuilder digits = new StringBuilder(Long.toUnsignedString(value));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** A time, to a tenth of a second. */
    public static String seconds(Duration time) {
        return Math.round(time.toMillis() / 100.0) / 10.0 + " s";
    }
}
