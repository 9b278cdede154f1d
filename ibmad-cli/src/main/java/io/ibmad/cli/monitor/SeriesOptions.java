package io.ibmad.cli.monitor;

import io.ibmad.monitor.Metrics;
import io.ibmad.text.Text;
import io.ibmad.topology.Port;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin: the options that choose which ports and metrics the exporter serves. */
final class SeriesOptions {
    @Option(
            names = "--metrics",
            paramLabel = "GROUP,...",
            description = "Some of links, traffic, errors, details and physics (default: all).")
    private @Nullable String groups;

    @Option(
            names = "--only",
            paramLabel = "KIND,...",
            description = "Some of the ports of switches, hosts and trunks (default: all).")
    private @Nullable String kinds;

    @Option(
            names = "--match",
            paramLabel = "REGEX",
            description = "Only the ports of nodes whose names contain a match.")
    private @Nullable Pattern match;

    private enum PortKind {
        SWITCHES,
        HOSTS,
        TRUNKS;

        boolean includes(Port port) {
            return switch (this) {
                case SWITCHES -> port.node().isSwitch();
                case HOSTS -> port.isHost();
                case TRUNKS ->
                    port.node().isSwitch()
                            && port.peer()
                                    .filter(peer -> peer.node().isSwitch())
                                    .isPresent();
            };
        }
    }

    Set<Metrics.Group> groups() {
        return groups == null ? EnumSet.allOf(Metrics.Group.class) : parse(Metrics.Group.class, "--metrics", groups);
    }

    Predicate<Port> ports() {
        Set<PortKind> chosen = kinds == null ? Set.of() : parse(PortKind.class, "--only", kinds);
        return port -> (chosen.isEmpty() || chosen.stream().anyMatch(kind -> kind.includes(port)))
                && (match == null || match.matcher(port.node().name()).find());
    }

    private static <E extends Enum<E>> Set<E> parse(Class<E> type, String option, String list) {
        List<String> known = EnumSet.allOf(type).stream()
                .map(each -> each.name().toLowerCase(Locale.ROOT))
                .toList();
        Set<E> chosen = EnumSet.noneOf(type);
        for (String word : list.split(",", -1)) {
            int index = known.indexOf(word.strip().toLowerCase(Locale.ROOT));
            if (index < 0) {
                throw new IllegalArgumentException(
                        option + " takes " + String.join(", ", known) + ", not " + Text.excerpt(word));
            }
            chosen.add(type.getEnumConstants()[index]);
        }
        return chosen;
    }
}
