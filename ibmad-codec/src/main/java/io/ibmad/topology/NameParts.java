package io.ibmad.topology;

import io.ibmad.text.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a node's name says of it.
 *
 * @param owner the host or switch that the node belongs to, or null if the name does not tell
 * @param part the adapter within the host, or the chip within the switch
 */
record NameParts(@Nullable String owner, @Nullable String part) {
    /** The chip of a switch that has only one. */
    static final String FIRST_CHIP = "U1";

    private static final NameParts NOBODY = new NameParts(null, null);

    /** Linux names its devices in lower case and with a digit, which sets them apart from a model such as ConnectX6. */
    private static final Pattern ADAPTER = Pattern.compile(
            "(?<host>\\p{Alnum}[\\w.-]*+)(?: ++(?<adapter>HCA-\\d++|[a-z][a-z_]*+\\d[\\w.-]*+)(?: .*)?)?");

    /** What stands in place of the host's name until the host has one. */
    private static final Pattern NO_HOST = Pattern.compile("localhost(?:\\..*)?|mlx\\d_.*|HCA-\\d++|MT\\d{4,5}");

    private static final Pattern MANAGED_SWITCH =
            Pattern.compile("MF\\d++;(?<name>[^:]++):[^/]*+(?:/(?<chip>(?:[LS]\\d++/)?U\\d++))?");

    static NameParts of(Node node) {
        NameParts named = read(node, node.name().strip());
        return named.owner != null
                ? named
                : read(node, Text.printable(node.description()).strip());
    }

    private static NameParts read(Node node, String name) {
        if (name.isEmpty() || name.contains("Mellanox Technologies")) {
            return NOBODY;
        }
        if (node.isSwitch()) {
            Matcher managed = MANAGED_SWITCH.matcher(name);
            if (!managed.matches()) {
                return new NameParts(name, null);
            }
            String chip = managed.group("chip");
            return new NameParts(managed.group("name"), FIRST_CHIP.equals(chip) ? null : chip);
        }
        Matcher adapter = ADAPTER.matcher(name);
        return adapter.matches() && !NO_HOST.matcher(adapter.group("host")).matches()
                ? new NameParts(adapter.group("host"), adapter.group("adapter"))
                : NOBODY;
    }
}
