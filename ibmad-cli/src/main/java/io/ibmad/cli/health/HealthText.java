package io.ibmad.cli.health;

import io.ibmad.cli.support.Table;
import io.ibmad.cli.support.Tool;
import io.ibmad.health.HealthReport;
import io.ibmad.health.LocalReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Severity;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A report for the terminal, and the phrases that the page shares with it. */
final class HealthText {
    private static final int MOST_LINES = 8;

    private HealthText() {}

    static void print(HealthReport report, boolean verbose, PrintWriter out) {
        printFindings(report, verbose, out);
        Table table = new Table("Check ", "Result ", "Looked at ");
        report.stages().forEach(stage -> table.add(stage.name(), result(stage), stage.summary()));
        table.print(out);
        out.println();
        out.println(Tool.sourceLine(report.source()));
        out.println(size(report.topology()) + ": " + tally(report) + ".");
    }

    static void print(LocalReport report, boolean verbose, PrintWriter out) {
        Table table = new Table("Port ", "Result ", "Cable ");
        report.ports().forEach((name, port) -> {
            printFindings(port, verbose, out);
            Optional<Stage> unfinished =
                    port.stages().stream().filter(stage -> !stage.isComplete()).findFirst();
            table.add(
                    name,
                    port.hasFaults()
                            ? word(port.findings().getFirst().severity())
                            : unfinished.map(HealthText::result).orElse("ok"),
                    unfinished.map(Stage::summary).orElseGet(() -> cable(port.topology())));
        });
        table.print(out);
        if (report.ports().values().stream().anyMatch(port -> port.source().simulated())) {
            out.println("This machine is simulated.");
        }
    }

    private static String cable(Topology local) {
        return local.origin()
                .flatMap(Port::peer)
                .map(peer ->
                        peer.width().orElse(LinkWidth.NONE) + " " + peer.speed().orElse(LinkSpeed.NONE) + " to "
                                + peer.node().shortName() + " port " + peer.number()
                                + peer.label()
                                        .filter(label -> label.contains("/"))
                                        .map(label -> " (" + label + ")")
                                        .orElse(""))
                .orElse("none");
    }

    private static void printFindings(HealthReport report, boolean verbose, PrintWriter out) {
        int most = verbose ? Integer.MAX_VALUE : MOST_LINES;
        for (Finding finding : report.findings()) {
            out.println(finding.severity() + ": " + finding.summary());
            print("  where  ", shorten(finding.places(), most), out);
            print("  seen   ", seen(finding, most), out);
            print("  next   ", List.of(finding.nextStep()), out);
            out.println();
        }
    }

    private static void print(String label, List<String> lines, PrintWriter out) {
        for (int i = 0; i < lines.size(); i++) {
            out.println((i == 0 ? label : " ".repeat(label.length())) + lines.get(i));
        }
    }

    /** The evidence of a finding and of its symptoms. Each is cut short by itself, so that no symptom hides another. */
    static List<String> seen(Finding finding, int most) {
        List<String> lines = new ArrayList<>(shorten(finding.evidence(), most));
        for (Finding symptom : finding.symptoms().stream().limit(most).toList()) {
            lines.add("Also: " + symptom.summary());
            lines.addAll(seen(symptom, most));
        }
        if (finding.symptoms().size() > most) {
            lines.add("Also: " + amount(finding.symptoms().size() - most, "more symptom"));
        }
        return lines;
    }

    private static List<String> shorten(List<String> lines, int most) {
        return lines.size() <= most
                ? lines
                : Stream.concat(lines.stream().limit(most - 1), Stream.of("and " + (lines.size() - most + 1) + " more"))
                        .toList();
    }

    /** The worst that a check found. It is {@code ok} only if the check did all of its job. */
    static String result(Stage stage) {
        return stage.worst()
                .filter(severity -> severity != Severity.NOTE || stage.coverage() == Stage.Coverage.COMPLETE)
                .map(HealthText::word)
                .orElse(
                        switch (stage.coverage()) {
                            case COMPLETE -> "ok";
                            case NOT_APPLICABLE -> "n/a";
                            case PARTIAL -> "partial";
                            case NOT_RUN -> "not run";
                        });
    }

    static String size(Topology topology) {
        long adapters = topology.adapters().stream()
                .filter(node -> !node.isAggregationNode())
                .count();
        return amount(topology.switches().size(), "switch") + ", " + amount(adapters, "adapter") + ", "
                + amount(topology.links().size(), "link")
                + (topology.withoutSmps().isPresent() ? " in the subnet administrator's records" : "");
    }

    static String tally(HealthReport report) {
        StringJoiner tally = new StringJoiner(", ");
        for (Severity severity : List.of(Severity.values()).reversed()) {
            int found = report.findings(severity).size();
            if (found > 0 || severity != Severity.NOTE) {
                tally.add(amount(found, word(severity)));
            }
        }
        return tally + (report.isComplete() ? "" : "; not everything was checked");
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static String amount(long howMany, String noun) {
        return String.format(Locale.ROOT, "%,d %s", howMany, noun)
                + (howMany == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
    }
}
