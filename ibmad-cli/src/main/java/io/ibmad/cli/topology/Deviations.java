package io.ibmad.cli.topology;

import static io.ibmad.cli.json.Json.object;

import io.ibmad.cli.json.PortRef;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.plan.Deviation;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.Plan;
import io.ibmad.topology.plan.SavedTopology;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * What ibnetverify shows of a comparison with either kind of expectation.
 *
 * @param items each prints as its own text
 * @param json the same items for JSON
 * @param tally what became of the rows of a plan
 * @param found whether something is known to be wrong
 */
record Deviations(List<?> items, Stream<Object> json, Optional<String> tally, boolean found) {
    static Deviations of(Expectation expected, Topology actual) {
        return switch (expected) {
            case SavedTopology(Topology saved) -> {
                List<Difference> differences = Difference.between(saved, actual);
                yield new Deviations(
                        differences,
                        differences.stream().map(TopologyJson::difference),
                        Optional.empty(),
                        !differences.isEmpty());
            }
            case Plan plan -> {
                List<Deviation> deviations = plan.deviations(actual);
                yield new Deviations(
                        deviations,
                        deviations.stream().map(Deviations::json),
                        Optional.of(tally(plan, deviations)),
                        deviations.stream().anyMatch(deviation -> deviation.kind() != Deviation.Kind.UNVERIFIED));
            }
        };
    }

    private static Object json(Deviation deviation) {
        return object(
                "type", deviation.kind(),
                "message", deviation.summary(),
                "details", deviation.details(),
                "at", deviation.ports().stream().map(PortRef::of),
                "planned",
                        deviation.cables().stream()
                                .map(cable -> Stream.of(cable.start(), cable.end())
                                        .map(end -> object("device", end.device(), "portName", end.port()))));
    }

    private static String tally(Plan plan, List<Deviation> deviations) {
        Map<Deviation.Kind, Integer> rows = new EnumMap<>(Deviation.Kind.class);
        deviations.forEach(
                deviation -> rows.merge(deviation.kind(), deviation.cables().size(), Integer::sum));
        int holding = plan.cables().size()
                - rows.values().stream().mapToInt(count -> count).sum();
        StringJoiner tally =
                new StringJoiner(", ", "Planned cables: " + plan.cables().size() + "; ", ".");
        tally.add(holding + " in place");
        rows.forEach((kind, count) -> tally.add(count + " " + words(kind)));
        return tally.toString();
    }

    private static String words(Deviation.Kind kind) {
        return switch (kind) {
            case MISCABLED -> "miscabled";
            case CABLE_MISSING -> "not connected";
            case DEVICE_MISSING -> "at an absent device";
            case UNCLEAR -> "unclear in the plan";
            case UNVERIFIED -> "not verified";
            case CHANGED -> "changed";
        };
    }
}
