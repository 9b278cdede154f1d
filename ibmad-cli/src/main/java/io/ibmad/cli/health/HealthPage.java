package io.ibmad.cli.health;

import static io.ibmad.cli.support.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import io.ibmad.cli.support.Tool;
import io.ibmad.health.HealthReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report as one page that needs no other file and runs no script. The template escapes every value. */
final class HealthPage {
    private static final int MOST_LINES = 12;

    private HealthPage() {}

    static String of(HealthReport report) throws IOException {
        List<Finding> findings = report.findings();
        Object page = object(
                "level",
                        report.hasFaults()
                                ? HealthText.word(findings.getFirst().severity())
                                : report.isComplete() ? "ok" : "partial",
                "tally", HealthText.tally(report),
                "size", HealthText.size(report.topology()),
                "origin",
                        report.topology()
                                .origin()
                                .map(port -> port.node().name())
                                .orElse("this host"),
                "source", Tool.sourceLine(report.source()),
                "picture", new Picture(report).model(),
                "findings",
                        IntStream.range(0, findings.size())
                                .mapToObj(i -> finding(i + 1, findings.get(i)))
                                .toList(),
                "stages", report.stages().stream().map(HealthPage::stage).toList());
        try (Reader template =
                new InputStreamReader(requireNonNull(HealthPage.class.getResourceAsStream("page.html")), UTF_8)) {
            return Mustache.compiler().compile(template).execute(page);
        }
    }

    private static Object finding(int number, Finding finding) {
        return object(
                "number", number,
                "level", HealthText.word(finding.severity()),
                "summary", finding.summary(),
                "parts",
                        Stream.of(
                                        part("Where", finding.places()),
                                        part("Seen", HealthText.seen(finding, Integer.MAX_VALUE)),
                                        part("Next", List.of(finding.nextStep())))
                                .flatMap(Optional::stream)
                                .toList());
    }

    private static Optional<Object> part(String label, List<String> lines) {
        int shown = Math.min(lines.size(), MOST_LINES);
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(object(
                        "label",
                        label,
                        "lines",
                        lines.subList(0, shown),
                        "hasMore",
                        shown < lines.size(),
                        "moreCount",
                        lines.size() - shown,
                        "more",
                        lines.subList(shown, lines.size())));
    }

    private static Object stage(Stage stage) {
        String result = HealthText.result(stage);
        return object(
                "name",
                stage.name(),
                "result",
                result,
                "level",
                result.replaceAll("[ /]", "-"),
                "summary",
                stage.summary());
    }
}
