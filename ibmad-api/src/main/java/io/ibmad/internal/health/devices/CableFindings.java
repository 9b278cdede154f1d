package io.ibmad.internal.health.devices;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The findings at one cable, each with the end to touch.
 *
 * @param ends those that have registers
 */
record CableFindings(List<CableEnd> ends) {
    private static final String CLEAN =
            "Clean and reseat the connector at %s, then the other end. Replace the cable if that does not help.";

    /** A kind of fault, and how it shows at an end. The step names that end at {@code %s}. */
    private record Rule(Problem problem, String summary, Function<CableEnd, List<String>> shows, String step) {}

    /** Causes come before their effects: a weak laser also shows as dim light and a bad lane at the other end. */
    private static final List<Rule> RULES = List.of(
            new Rule(
                    Problem.MODULE_LIMITS,
                    "A laser is failing",
                    CableEnd::lasersOutsideLimits,
                    "Replace the module at %s."),
            new Rule(
                    Problem.MODULE_LIMITS,
                    "A module's temperature is beyond its limits",
                    CableEnd::heatOutsideLimits,
                    "Check the airflow at %s, and replace that module if its neighbours are fine."),
            new Rule(
                    Problem.MODULE_LIMITS,
                    "A module's supply voltage is beyond its limits",
                    CableEnd::supplyOutsideLimits,
                    "Reseat the module at %s, and try it in another port if that does not help."),
            new Rule(
                    Problem.MODULE_LIMITS,
                    "The light that arrives is beyond the module's limits",
                    CableEnd::lightOutsideLimits,
                    CLEAN),
            new Rule(Problem.BAD_LANE, "One lane of a link is bad", CableEnd::badLane, CLEAN),
            new Rule(Problem.BIT_ERRORS, "Link has too many bit errors", CableEnd::ratesAboveLimits, CLEAN),
            new Rule(
                    Problem.FEC_MARGIN,
                    "Error correction has little to spare",
                    end -> end.ratesAboveLimits().isEmpty() ? end.thinMargin() : List.of(),
                    CLEAN));

    Port port() {
        return ends.getFirst().port();
    }

    double shareOfLimits() {
        return ends.stream()
                .mapToDouble(end -> end.limits().usedBy(end.errors()))
                .max()
                .orElseThrow();
    }

    /**
     * Reports what is wrong. A note adds firmware's view and the ends' labels, since another check's finding may
     * become the cable's own.
     */
    void report(boolean knownToBeBad, Verdict verdict) {
        boolean isBad = knownToBeBad;
        for (Rule rule : RULES) {
            List<CableEnd> affected = ends.stream()
                    .filter(end -> !rule.shows().apply(end).isEmpty())
                    .toList();
            if (!affected.isEmpty()) {
                isBad = true;
                verdict.add(new Finding(
                        rule.problem(),
                        Severity.WARNING,
                        rule.summary(),
                        List.of(affected.getFirst().port()),
                        affected.stream()
                                .flatMap(end -> rule.shows().apply(end).stream())
                                .toList(),
                        rule.step()
                                .formatted(
                                        affected.stream().map(CableEnd::where).collect(Collectors.joining(" and ")))));
            }
        }
        if (isBad && ends.stream().anyMatch(end -> end.details().isPresent())) {
            verdict.add(new Finding(
                    Problem.CABLE_ENDS,
                    Severity.NOTE,
                    "The cable's ends",
                    List.of(port()),
                    Stream.concat(
                                    ends.stream().map(CableEnd::where),
                                    ends.stream().flatMap(end -> end.history().stream()))
                            .toList(),
                    "See the link from both ends with ibmad phy."));
        }
    }
}
