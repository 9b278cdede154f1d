package io.ibmad.internal.report;

import io.ibmad.health.HealthReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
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
            lines.add("Also: " + amount(finding.symptoms().size() - most, "more symptom"));
        }
        return lines;
    }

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

    public static String size(Topology topology) {
        long adapters = topology.adapters().stream()
                .filter(node -> !node.isAggregationNode())
                .count();
        return amount(topology.switches().size(), "switch") + ", " + amount(adapters, "adapter") + ", "
                + amount(topology.links().size(), "link")
                + (topology.withoutSmps().isPresent() ? " in the subnet administrator's records" : "");
    }

    public static String tally(HealthReport report) {
        StringJoiner tally = new StringJoiner(", ");
        for (Severity severity : List.of(Severity.values()).reversed()) {
            int found = report.findings(severity).size();
            if (found > 0 || severity != Severity.NOTE) {
                tally.add(amount(found, word(severity)));
            }
        }
        return tally + (report.isComplete() ? "" : "; not everything was checked");
    }

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static String amount(long howMany, String noun) {
        return String.format(Locale.ROOT, "%,d %s", howMany, noun)
                + (howMany == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
    }
}
