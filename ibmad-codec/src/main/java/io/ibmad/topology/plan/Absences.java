package io.ibmad.topology.plan;

import static java.util.Objects.requireNonNull;

import io.ibmad.text.Text;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Deviation.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains the planned cables with an end that is not in the fabric, in one item for each device and cause. */
final class Absences {
    private final PortFinder finder;
    private final boolean fabricHasBlindPorts;
    private final List<Cable> withOneEnd = new ArrayList<>();
    private final List<List<PlannedCable>> withNeitherEnd = new ArrayList<>();

    /** How many cables name each device at an end that was not found. */
    private final Map<String, Integer> mentions = new HashMap<>();

    /** What is seen at the port to which the absent end should be cabled. */
    private enum Cause {
        OTHER_PEER(Kind.MISCABLED, "%s is planned where another device is cabled"),
        ADAPTER_DOWN(Kind.CABLE_MISSING, "Connect the missing adapters of %s"),
        DEVICE_DOWN(Kind.DEVICE_MISSING, "Connect or power on %s, which is not in the fabric"),
        NO_ANSWER(Kind.UNVERIFIED, "%s may be where discovery got no answer"),
        NO_NAME(Kind.UNVERIFIED, "%s may be a node that has no name; set its description, or give a node name map");

        final Kind kind;
        final String summary;

        Cause(Kind kind, String summary) {
            this.kind = kind;
            this.summary = summary;
        }
    }

    private record Cable(@Nullable Port found, PlannedPort absent, List<PlannedCable> rows) {}

    private record Group(String device, Cause cause) {}

    Absences(PortFinder finder, Topology actual) {
        this.finder = finder;
        fabricHasBlindPorts = actual.ports().stream().anyMatch(Absences::isBlind);
    }

    /** Whether something that discovery did not see may be cabled to this port. */
    static boolean isBlind(Port port) {
        return port.link().isEmpty() && (port.isPeerUnknown() || port.isStateUnknown());
    }

    void add(Port found, PlannedPort absent, List<PlannedCable> rows) {
        withOneEnd.add(new Cable(found, absent, rows));
        mentions.merge(device(absent), 1, Integer::sum);
    }

    void addWithNeitherEnd(List<PlannedCable> rows) {
        withNeitherEnd.add(rows);
        mentions.merge(device(rows.getFirst().start()), 1, Integer::sum);
        mentions.merge(device(rows.getFirst().end()), 1, Integer::sum);
    }

    /** @param recabled whether another item already takes care of the cable in a port */
    Stream<Deviation> deviations(Predicate<Port> recabled) {
        Map<Group, List<Cable>> groups = new LinkedHashMap<>();
        for (Cable cable : withOneEnd) {
            Group group = new Group(device(cable.absent), cause(requireNonNull(cable.found), cable.absent, recabled));
            groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(cable);
        }
        for (List<PlannedCable> rows : withNeitherEnd) {
            PlannedPort absent = likelierCause(rows.getFirst());
            // The device's other cables tell why it is absent. Failing that, it may lie behind any port that is blind.
            Group group = Stream.of(Cause.NO_ANSWER, Cause.NO_NAME, Cause.DEVICE_DOWN, Cause.OTHER_PEER)
                    .map(cause -> new Group(device(absent), cause))
                    .filter(groups::containsKey)
                    .findFirst()
                    .orElse(new Group(device(absent), fabricHasBlindPorts ? Cause.NO_ANSWER : down(absent)));
            groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(new Cable(null, absent, rows));
        }
        return groups.entrySet().stream().map(group -> describe(group.getKey().cause, group.getValue()));
    }

    private Cause cause(Port found, PlannedPort absent, Predicate<Port> recabled) {
        Optional<Port> peer = found.peer().filter(recabled.negate());
        if (peer.isPresent()) {
            return PortFinder.hasName(peer.get().node()) || PortFinder.isByGuid(absent)
                    ? Cause.OTHER_PEER
                    : Cause.NO_NAME;
        }
        return isBlind(found) ? Cause.NO_ANSWER : down(absent);
    }

    private Cause down(PlannedPort absent) {
        return finder.nodes(absent).isEmpty() ? Cause.DEVICE_DOWN : Cause.ADAPTER_DOWN;
    }

    /** A switch that is absent takes its hosts' adapters with it, so blame the device that is missed more. */
    private PlannedPort likelierCause(PlannedCable row) {
        return weight(row.start()) > weight(row.end()) ? row.start() : row.end();
    }

    private int weight(PlannedPort end) {
        return finder.nodes(end).isEmpty() ? mentions.getOrDefault(device(end), 0) : 0;
    }

    private Deviation describe(Cause cause, List<Cable> cables) {
        List<String> lines = cables.stream().map(cable -> line(cause, cable)).toList();
        boolean oneLine = lines.size() == 1 && (cause == Cause.OTHER_PEER || cause == Cause.ADAPTER_DOWN);
        return new Deviation(
                cause.kind,
                oneLine
                        ? lines.getFirst()
                        : cause.summary.formatted(
                                Text.excerpt(cables.getFirst().absent.device())),
                oneLine ? List.of() : lines,
                cables.stream().flatMap(cable -> Stream.ofNullable(cable.found)).toList(),
                cables.stream().flatMap(cable -> cable.rows.stream()).toList());
    }

    private String line(Cause cause, Cable cable) {
        if (cable.found == null) {
            return cable.rows.getFirst().toString();
        }
        String found = finder.describe(cable.found);
        return switch (cause) {
            case OTHER_PEER, NO_NAME ->
                found + " leads to " + finder.describe(cable.found.peer().orElseThrow()) + ", but the plan has "
                        + cable.absent;
            case ADAPTER_DOWN -> "Connect " + cable.absent + " to " + found;
            case DEVICE_DOWN, NO_ANSWER -> cable.absent + " - " + found;
        };
    }

    private static String device(PlannedPort end) {
        return end.device().toLowerCase(Locale.ROOT);
    }
}
