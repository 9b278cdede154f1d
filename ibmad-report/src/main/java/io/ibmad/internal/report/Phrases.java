package io.ibmad.internal.report;

import io.ibmad.health.HealthReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.internal.wording.Words;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The phrases that the page shares with the report for the terminal. */
public final class Phrases {
    private Phrases() {}

    /** The evidence of a finding and of its symptoms. Each is cut short by itself, so that no symptom hides another. */
    public static List<String> seen(Finding finding, int most) {
        List<String> lines = new ArrayList<>(shorten(finding.evidence(), most));
        for (Finding symptom : finding.symptoms().stream().limit(most).toList()) {
            boolean isFault = !symptom.problem().equals(Problem.CABLE_ENDS);
            lines.add(isFault ? "Also: " + symptom.summary() : symptom.summary() + ":");
            lines.addAll(seen(symptom, most));
        }
        if (finding.symptoms().size() > most) {
            lines.add("Also: " + Words.count(finding.symptoms().size() - most, "more symptom"));
        }
        return lines;
    }

    /** At most this many lines, the last of which counts those that are left out. */
    public static List<String> shorten(List<String> lines, int most) {
        return lines.size() <= most
                ? lines
                : Stream.concat(lines.stream().limit(most - 1), Stream.of("and " + (lines.size() - most + 1) + " more"))
                        .toList();
    }

    /** The worst that a check found. It is {@code ok} only if the check did all of its job. */
    public static String result(Stage stage) {
        return stage.worst()
                .filter(severity -> severity != Severity.NOTE || stage.coverage() == Stage.Coverage.COMPLETE)
                .map(Phrases::word)
                .orElse(
                        switch (stage.coverage()) {
                            case COMPLETE -> "ok";
                            case NOT_APPLICABLE -> "n/a";
                            case PARTIAL -> "partial";
                            case NOT_RUN -> "not run";
                        });
    }

    /** How many switches, adapters and links there are. */
    public static String size(Topology topology) {
        long adapters = topology.adapters().stream()
                .filter(node -> !node.isAggregationNode())
                .count();
        return Words.count(topology.switches().size(), "switch") + ", " + Words.count(adapters, "adapter") + ", "
                + Words.count(topology.links().size(), "link")
                + (topology.withoutSmps().isPresent() ? " in the subnet administrator's records" : "");
    }

    /** How many findings there are of each severity, and whether anything went unchecked. */
    public static String tally(HealthReport report) {
        StringJoiner tally = new StringJoiner(", ");
        for (Severity severity : List.of(Severity.values()).reversed()) {
            int found = report.findings(severity).size();
            if (found > 0 || severity != Severity.NOTE) {
                tally.add(Words.count(found, word(severity)));
            }
        }
        return tally + (report.isComplete() ? "" : "; not everything was checked");
    }

    /** A constant in lower case, such as {@code not-run}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
