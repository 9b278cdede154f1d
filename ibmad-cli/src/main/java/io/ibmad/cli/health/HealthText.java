package io.ibmad.cli.health;

import static io.ibmad.internal.report.Phrases.result;
import static io.ibmad.internal.report.Phrases.seen;
import static io.ibmad.internal.report.Phrases.shorten;
import static io.ibmad.internal.report.Phrases.size;
import static io.ibmad.internal.report.Phrases.tally;
import static io.ibmad.internal.report.Phrases.word;

import io.ibmad.cli.support.Table;
import io.ibmad.cli.support.Tool;
import io.ibmad.health.HealthReport;
import io.ibmad.health.LocalReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import io.ibmad.internal.report.Phrases;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;

/** A report for the terminal. */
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
                            : unfinished.map(Phrases::result).orElse("ok"),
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
}
