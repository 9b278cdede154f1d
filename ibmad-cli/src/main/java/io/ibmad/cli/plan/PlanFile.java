package io.ibmad.cli.plan;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.topology.plan.Plan;
import io.ibmad.topology.plan.PlannedCable;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A cabling plan as a spreadsheet saves and opens it. */
public final class PlanFile {
    /** The largest subnet has about 300,000 cables, and a plan may list each from both ends. */
    private static final int MOST_LINES = 1_000_000;

    private static final int MOST_LINES_ABOVE_HEADER = 100;
    private static final Pattern FILE_NAME = Pattern.compile("(?is).*\\.(csv|tsv|ndt)(\\.gz)?");

    /**
     * Where a spreadsheet would see the start of a formula, number, date or truth value. That is also after a semicolon,
     * which separates cells in many countries. An apostrophe put there keeps the name text.
     */
    private static final Pattern NOT_TEXT = Pattern.compile("(?i)(^|;)(?!0x\\p{XDigit}{16}$)"
            + "(?=\\P{L}|(?:true|false)$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+[ ./-]?\\d++$)");

    private static final Pattern APOSTROPHE = Pattern.compile("(^|;)'");

    private record Header(int line, char separator, PlanColumns columns) {}

    private PlanFile() {}

    static boolean isNamedLikeAPlan(Path file) {
        return FILE_NAME.matcher(file.toString()).matches();
    }

    /**
     * Reads a plan, whatever the file is named.
     *
     * @throws FileFormatException if it has no header or no cable, or a row names only one device
     */
    public static Plan read(Path path) {
        return TextFile.read(path, PlanFile::read);
    }

    private static Plan read(TextFile file) {
        List<String> lines = new ArrayList<>();
        file.forEachLine((line, number) -> {
            if (number > MOST_LINES) {
                throw new IllegalArgumentException("a plan can have at most " + MOST_LINES + " lines");
            }
            lines.add(line);
        });
        Header header = findHeader(file, lines);
        String body = String.join("\n", lines.subList(header.line, lines.size())) + "\n\n";
        List<PlannedCable> cables = new ArrayList<>();
        int line = header.line;
        try {
            boolean endsEmpty = false;
            for (CsvRecord row : reader(header.separator).ofCsvRecord(body)) {
                line = header.line + (int) row.getStartingLineNumber();
                endsEmpty = row.getFields().equals(List.of(""));
                cable(header.columns, row.getFields()).ifPresent(cables::add);
            }
            // The body ends with an empty line, unless an open quote has swallowed that with all the rows before it.
            if (!endsEmpty) {
                throw new IllegalArgumentException("a quote is never closed");
            }
        } catch (IllegalArgumentException e) {
            throw file.problem(line, String.valueOf(e.getMessage()), "");
        } catch (CsvParseException e) {
            throw file.problem(line + 1, "the quotes or cells of this row make no sense", "");
        }
        if (cables.isEmpty()) {
            throw file.problem(0, "it holds no cables", "");
        }
        return new Plan(cables);
    }

    private static Header findHeader(TextFile file, List<String> lines) {
        for (int line = 1; line <= Math.min(lines.size(), MOST_LINES_ABOVE_HEADER); line++) {
            for (char separator : new char[] {',', ';', '\t'}) {
                try {
                    Optional<PlanColumns> columns = reader(separator).ofCsvRecord(lines.get(line - 1)).stream()
                            .findFirst()
                            .flatMap(row -> PlanColumns.of(row.getFields()));
                    if (columns.isPresent()) {
                        return new Header(line, separator, columns.get());
                    }
                } catch (IllegalArgumentException e) {
                    throw file.problem(line, String.valueOf(e.getMessage()), "");
                } catch (CsvParseException _) {
                    // This is a title, or has another separator.
                }
            }
        }
        throw file.problem(
                0,
                "no row names the columns of a plan",
                "It needs StartDevice, StartPort, EndDevice and EndPort; or host and switch, each with a port to its right");
    }

    private static CsvReader.CsvReaderBuilder reader(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true);
    }

    private static Optional<PlannedCable> cable(PlanColumns columns, List<String> cells) {
        Optional<PlanColumns> repeatedHeader = PlanColumns.of(cells);
        if (repeatedHeader.isPresent()) {
            if (!repeatedHeader.get().equals(columns)) {
                throw new IllegalArgumentException("a second header has its columns in another order");
            }
            return Optional.empty();
        }
        return columns.cable(column -> column < cells.size()
                ? APOSTROPHE.matcher(cells.get(column).strip()).replaceAll("$1")
                : "");
    }

    /** The CSV of a plan. */
    public static String text(Plan plan) {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
            csv.writeRecord("StartDevice", "StartPort", "EndDevice", "EndPort");
            for (PlannedCable cable : plan.cables()) {
                csv.writeRecord(
                        asText(cable.start().device()),
                        cable.start().port(),
                        asText(cable.end().device()),
                        cable.end().port());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static String asText(String name) {
        return NOT_TEXT.matcher(name).replaceAll("$1'");
    }
}
