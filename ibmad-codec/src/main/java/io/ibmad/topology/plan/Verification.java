package io.ibmad.topology.plan;

import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Deviation.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets aside the rows of a plan that hold, and hands each of the others to the class that explains it. */
final class Verification {
    private final PortFinder finder;
    private final Recabling recabling;
    private final Absences absences;

    /** The rows that are still to explain. Those that spell one cable alike, from either end, are together. */
    private final Map<List<String>, List<PlannedCable>> open = new LinkedHashMap<>();

    /** The ports that a row has been given, so that no second row can have them. */
    private final Set<Port> taken = new HashSet<>();

    /** How many of the open cables have an end of this {@link #key}. Several can where a host's port is left empty. */
    private final Map<String, Integer> openEnds = new HashMap<>();

    private final Map<String, List<PlannedCable>> flaws = new LinkedHashMap<>();

    Verification(List<PlannedCable> rows, Topology actual) {
        finder = new PortFinder(actual);
        recabling = new Recabling(finder);
        absences = new Absences(finder, actual);
        rows.forEach(this::screen);
        open.keySet().forEach(cable -> cable.forEach(end -> openEnds.merge(end, 1, Integer::sum)));
        open.values().forEach(this::assign);
    }

    List<Deviation> deviations() {
        Stream<Deviation> unclear = flaws.entrySet().stream()
                .map(flaw -> new Deviation(
                        Kind.UNCLEAR, "Correct the plan: " + flaw.getKey(), List.of(), List.of(), flaw.getValue()));
        return Stream.of(recabling.deviations(), absences.deviations(recabling::concerns), unclear)
                .flatMap(deviations -> deviations)
                .sorted(Comparator.comparing(Deviation::kind))
                .toList();
    }

    private void screen(PlannedCable row) {
        List<Port> starts = finder.ports(row.start());
        List<Port> ends = finder.ports(row.end());
        Optional<String> flaw = finder.flaw(row.start(), starts).or(() -> finder.flaw(row.end(), ends));
        Optional<Port> holding = starts.stream()
                .filter(start -> start.peer().filter(ends::contains).isPresent())
                .findFirst();
        if (flaw.isPresent()) {
            noteFlaw(flaw.get(), List.of(row));
        } else if (holding.isPresent()) {
            taken.add(holding.get());
            taken.add(holding.get().peer().orElseThrow());
        } else {
            List<String> cable = Stream.of(key(row.start(), starts), key(row.end(), ends))
                    .sorted()
                    .toList();
            open.computeIfAbsent(cable, _ -> new ArrayList<>()).add(row);
        }
    }

    /** The same text for every spelling of a port that is in the fabric. */
    private static String key(PlannedPort planned, List<Port> candidates) {
        return candidates.size() == 1
                ? candidates.getFirst().id().toString()
                : planned.toString().toLowerCase(Locale.ROOT);
    }

    private void assign(List<PlannedCable> rows) {
        PlannedCable row = rows.getFirst();
        for (PlannedPort planned : List.of(row.start(), row.end())) {
            List<Port> candidates = finder.ports(planned);
            if (!planned.port().isEmpty() && !candidates.isEmpty() && taken.containsAll(candidates)) {
                noteFlaw("it has more than one cable in " + planned, rows);
                return;
            }
        }
        if (finder.ports(row.start()).size() == 1 && finder.ports(row.start()).equals(finder.ports(row.end()))) {
            noteFlaw("it has both ends of a cable in " + row.start(), rows);
            return;
        }
        Port start = take(row.start(), row.end());
        Port end = take(row.end(), row.start());
        if (start != null && end != null) {
            recabling.add(start, end, rows);
        } else if (start != null) {
            absences.add(start, row.end(), rows);
        } else if (end != null) {
            absences.add(end, row.start(), rows);
        } else {
            absences.addWithNeitherEnd(rows);
        }
    }

    /**
     * The port that a row means. Of a host's several, it is the one that leads to the planned device. Any other is a guess,
     * which is safe only if the plan has a place for them all: else it could move a sound cable that the plan leaves out.
     */
    private @Nullable Port take(PlannedPort planned, PlannedPort farEnd) {
        List<Port> candidates = finder.ports(planned);
        List<Port> free =
                candidates.stream().filter(port -> !taken.contains(port)).toList();
        List<Node> farNodes = finder.nodes(farEnd);
        int laterRows = openEnds.merge(key(planned, candidates), -1, Integer::sum);
        Optional<Port> chosen = free.stream()
                .filter(port ->
                        port.peer().map(Port::node).filter(farNodes::contains).isPresent())
                .findFirst()
                .or(() -> free.stream().findFirst().filter(_ -> free.size() <= laterRows + 1));
        chosen.ifPresent(taken::add);
        return chosen.orElse(null);
    }

    private void noteFlaw(String flaw, List<PlannedCable> rows) {
        flaws.computeIfAbsent(flaw, _ -> new ArrayList<>()).addAll(rows);
    }
}
