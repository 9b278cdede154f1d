package io.ibmad.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.samskivert.mustache.Mustache;
import io.ibmad.health.HealthReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import io.ibmad.internal.report.Phrases;
import io.ibmad.internal.wording.Words;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A health report as one HTML page: a table of the findings, a picture of the fabric with their places, and then the
 * details. It needs no other file and runs no script, and text from nodes stays text. Above nine switches in a tier,
 * the picture groups similar ones, and names only the hosts at fault. It marks the 20 worst findings.
 *
 * {@snippet :
 * Files.writeString(Path.of("health.html"), HealthPage.of(new Health(fabric).run()));
 * }
 */
public final class HealthPage {
    private static final int MOST_ROWS_OF_A_KIND = 3;
    private static final int MOST_LINES = 12;

    private record Page(
            String level,
            String tally,
            String size,
            String origin,
            String source,
            List<Kind> kinds,
            @Nullable Drawing picture,
            List<Entry> findings,
            List<Check> checks) {}

    private record Entry(
            int number, String level, String problem, String summary, String place, int morePlaces, List<Part> parts) {}

    private record Part(String label, List<String> lines, int moreCount, List<String> more) {}

    /** The findings of one problem and severity: the first have a row each in the table, and the others share one. */
    private record Kind(
            List<Entry> rows, int moreCount, @Nullable Entry next) {}

    private record Check(String name, String result, String level, String summary) {}

    private HealthPage() {}

    /** The page, to be saved as UTF-8. */
    public static String of(HealthReport report) {
        List<Entry> entries = IntStream.range(0, report.findings().size())
                .mapToObj(i -> entry(i + 1, report.findings().get(i)))
                .toList();

        Page page = new Page(
                report.hasFaults() ? entries.getFirst().level : report.isComplete() ? "ok" : "partial",
                Phrases.tally(report),
                Phrases.size(report.topology()),
                report.topology().origin().map(port -> Words.name(port.node())).orElse("this host"),
                report.source().toString(),
                kinds(entries),
                report.topology().switches().isEmpty() ? null : Picture.of(report),
                entries,
                report.stages().stream().map(HealthPage::check).toList());
        try (Reader template =
                new InputStreamReader(requireNonNull(HealthPage.class.getResourceAsStream("page.html")), UTF_8)) {
            return Mustache.compiler().zeroIsFalse(true).compile(template).execute(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Entry entry(int number, Finding finding) {
        List<String> places = finding.places();
        return new Entry(
                number,
                Phrases.word(finding.severity()),
                finding.problem().name(),
                finding.summary(),
                places.isEmpty() ? "" : places.getFirst(),
                Math.max(0, places.size() - 1),
                Stream.of(
                                part("Where", places),
                                part("Seen", Phrases.seen(finding, Integer.MAX_VALUE)),
                                part("Next", List.of(finding.nextStep())))
                        .filter(part -> !part.lines.isEmpty())
                        .toList());
    }

    private static Part part(String label, List<String> lines) {
        int shown = Math.min(lines.size(), MOST_LINES);
        return new Part(label, lines.subList(0, shown), lines.size() - shown, lines.subList(shown, lines.size()));
    }

    private static List<Kind> kinds(List<Entry> entries) {
        return entries.stream()
                .collect(groupingBy(entry -> List.of(entry.level, entry.problem), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(alike -> alike.size() <= MOST_ROWS_OF_A_KIND + 1
                        ? new Kind(alike, 0, null)
                        : new Kind(
                                alike.subList(0, MOST_ROWS_OF_A_KIND),
                                alike.size() - MOST_ROWS_OF_A_KIND,
                                alike.get(MOST_ROWS_OF_A_KIND)))
                .toList();
    }

    private static Check check(Stage stage) {
        String result = Phrases.result(stage);
        return new Check(stage.name(), result, result.replaceAll("[ /]", "-"), stage.summary());
    }
}
