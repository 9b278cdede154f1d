package io.ibmad.internal.health.counters;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.number;
import static io.ibmad.internal.wording.Words.place;
import static java.util.Objects.requireNonNull;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Thresholds;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.health.Ports;
import io.ibmad.internal.health.evidence.Baseline;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** No error counter is above its threshold, and none is saturated. */
public final class ErrorCheck implements Check {
    private static final List<Counter> ALL = List.of(Counter.values());

    private final Thresholds thresholds;
    private final Baseline baseline;

    /** Judges by these thresholds: what has been counted since the baseline, or without one all that has. */
    public ErrorCheck(Thresholds thresholds, Baseline baseline) {
        this.thresholds = thresholds;
        this.baseline = baseline;
    }

    @Override
    public String name() {
        return "errors";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Map<Port, PerfCounters> read = evidence.counters();
        if (read.isEmpty()) {
            verdict.notRun("no port could be read");
            return;
        }
        describeCoverage(read, verdict);
        Map<Port, Map<Counter, CounterValue>> bad = new LinkedHashMap<>();
        int withSaturatedTraffic = 0;
        int withFewErrors = 0;
        for (Map.Entry<Port, PerfCounters> port : read.entrySet()) {
            boolean hasSaturatedTraffic = false;
            boolean hasErrors = false;
            Function<Counter, CounterValue> counts = baseline.since(port.getKey(), port.getValue());
            for (Counter counter : ALL) {
                CounterValue value = counts.apply(counter);
                boolean saturated = value instanceof CounterValue.Saturated;
                if ((saturated && counter.isError()) || thresholds.isExceeded(counter, value)) {
                    bad.computeIfAbsent(port.getKey(), _ -> new EnumMap<>(Counter.class))
                            .put(counter, value);
                } else {
                    hasSaturatedTraffic |= saturated;
                    hasErrors |= counter.isError() && value.lowerBound().orElse(0) != 0;
                }
            }
            withSaturatedTraffic += hasSaturatedTraffic ? 1 : 0;
            withFewErrors += hasErrors && !bad.containsKey(port.getKey()) ? 1 : 0;
        }
        if (withFewErrors > 0) {
            verdict.checked(number(withFewErrors) + " with errors within the thresholds");
        }
        Ports.byCable(bad.keySet().stream()).stream()
                .sorted(Comparator.comparingDouble(ends -> -physicalErrors(ends, bad)))
                .forEach(ends -> verdict.add(finding(ends, bad)));
        if (withSaturatedTraffic > 0) {
            verdict.add(new Finding(
                    Problem.SATURATED_COUNTERS,
                    Severity.NOTE,
                    "Traffic or wait counters are saturated at " + count(withSaturatedTraffic, "port"),
                    List.of(),
                    List.of("These devices keep them in 32 bits, which ordinary traffic fills"),
                    "Nothing is broken. To measure traffic there, reset them first."));
        }
    }

    private void describeCoverage(Map<Port, PerfCounters> read, Verdict verdict) {
        verdict.checked(count(read.size(), "port")
                + baseline.source().map(then -> " since " + then).orElse(""));
        if (baseline.source().isEmpty()) {
            return;
        }
        long unknown =
                read.keySet().stream().filter(port -> !baseline.has(port)).count();
        if (unknown > 0) {
            verdict.checked(number(unknown) + " not in it, and judged by their totals");
        }
        long reset = read.entrySet().stream()
                .filter(port -> baseline.wasReset(port.getKey(), port.getValue()))
                .count();
        if (reset > 0) {
            verdict.checked(number(reset) + " reset since then, which may hide errors");
        }
    }

    private static double physicalErrors(List<Port> ends, Map<Port, Map<Counter, CounterValue>> bad) {
        return ends.stream()
                .flatMap(end -> requireNonNull(bad.get(end)).entrySet().stream())
                .filter(counter -> ErrorCounters.PHYSICAL.contains(counter.getKey()))
                .mapToLong(counter -> counter.getValue().lowerBound().orElse(0))
                .mapToDouble(value -> value < 0 ? Long.MAX_VALUE : value)
                .sum();
    }

    private Finding finding(List<Port> ends, Map<Port, Map<Counter, CounterValue>> bad) {
        List<String> seen = new ArrayList<>();
        Set<Counter> exceeded = EnumSet.noneOf(Counter.class);
        for (Port end : ends) {
            requireNonNull(bad.get(end)).forEach((counter, value) -> {
                String line = place(end) + ": " + counter.specName()
                        + (baseline.has(end) ? " +" : " ")
                        + number(value.lowerBound().orElseThrow())
                        + (value instanceof CounterValue.Saturated ? ", saturated" : "");
                if (thresholds.isExceeded(counter, value)) {
                    exceeded.add(counter);
                    line += " (threshold " + number(thresholds.limits().getOrDefault(counter, 0L)) + ")";
                }
                seen.add(line);
            });
        }
        List<Port> where = List.of(ends.getFirst());
        if (exceeded.isEmpty()) {
            String step = "Reset them, since they hide new errors, and check again.";
            return new Finding(
                    Problem.SATURATED_COUNTERS, Severity.WARNING, "Error counters are saturated", where, seen, step);
        }
        String summary = Collections.disjoint(exceeded, ErrorCounters.PHYSICAL)
                ? "Counters are above their thresholds"
                : "Cable has been corrupting data";
        return new Finding(
                Problem.ERROR_COUNTERS, Severity.WARNING, summary, where, seen, ErrorCounters.nextStep(exceeded));
    }
}
