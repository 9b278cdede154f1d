package io.ibmad.internal.snapshot.ibdiagnet;

import static java.util.Objects.requireNonNull;

import io.ibmad.file.TextFile;
import io.ibmad.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tables of a db_csv file. Each is a line {@code START_NAME}, a header, rows, and a line {@code END_NAME}. */
final class Tables {
    /** A spreadsheet pads every line with commas, and may quote it. */
    private static final Pattern BOUNDARY =
            Pattern.compile("\"?(START|END)_(\\w+)\"?[,\\s]*", Pattern.CASE_INSENSITIVE);

    private static final Pattern EMPTY = Pattern.compile("[,\"\\s]*");

    /** Its first line points to the table that comes last, which tells a whole file from one cut between two tables. */
    private static final String INDEX = "INDEX_TABLE";

    private final TextFile file;
    private final Map<String, List<Line>> tables = new HashMap<>();
    private @Nullable String open;
    private boolean promisesIndex;

    private record Line(String text, int number) {}

    Tables(TextFile file) {
        this.file = file;
        file.forEachLine(this::add);
        if (open != null || (promisesIndex && !has(INDEX))) {
            throw file.problem(
                    0,
                    "it is cut short, "
                            + (open == null ? "before its index" : "within the table " + Text.excerpt(open)),
                    "Copy it again");
        }
    }

    static boolean isBoundary(String line) {
        return BOUNDARY.matcher(line.strip()).matches();
    }

    private void add(String text, int number) {
        String line = text.strip();
        Matcher boundary = BOUNDARY.matcher(line);
        if (boundary.matches()) {
            String name = boundary.group(2).toUpperCase(Locale.ROOT);
            boolean starts = boundary.group(1).equalsIgnoreCase("START");
            if (starts ? open != null : !name.equals(open)) {
                throw new IllegalArgumentException(
                        open == null
                                ? "a table ends that has not started"
                                : "the table " + Text.excerpt(open) + " has not ended");
            }
            if (starts && tables.put(name, new ArrayList<>()) != null) {
                throw new IllegalArgumentException("there is already a table " + Text.excerpt(name));
            }
            open = starts ? name : null;
        } else if (open == null) {
            promisesIndex |= line.toUpperCase(Locale.ROOT).contains(INDEX);
        } else if (!line.startsWith("#") && !EMPTY.matcher(line).matches()) {
            requireNonNull(tables.get(open)).add(new Line(line, number));
        }
    }

    /** Whether the table is there, and has a row. */
    boolean has(String table) {
        return tables.getOrDefault(table, List.of()).size() > 1;
    }

    /** Passes on each row, if the table is there. An {@link IllegalArgumentException} from the action names the line. */
    void forEach(String table, Consumer<Row> action) {
        Map<String, Integer> columns = new HashMap<>();
        for (Line line : tables.getOrDefault(table, List.of())) {
            try {
                List<String> cells = cells(line.text);
                if (columns.isEmpty()) {
                    IntStream.range(0, cells.size())
                            .forEach(i ->
                                    columns.putIfAbsent(cells.get(i).strip().toLowerCase(Locale.ROOT), i));
                } else {
                    action.accept(new Row(table, columns, cells));
                }
            } catch (IllegalArgumentException e) {
                throw file.problem(line.number, String.valueOf(e.getMessage()), "");
            }
        }
    }

    /** A quoted cell ends only at a quote before a comma, since a node's description may hold both. */
    private static List<String> cells(String line) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (String piece : line.split(",", -1)) {
            String bare = piece.strip();
            boolean opens = !quoted && bare.startsWith("\"");
            cell.append(quoted ? "," : "").append(piece);
            quoted = (quoted || opens) && !(bare.endsWith("\"") && (!opens || bare.length() > 1));
            if (!quoted) {
                String whole = cell.toString().strip();
                cells.add(
                        whole.startsWith("\"")
                                ? whole.substring(1, whole.length() - 1).replace("\"\"", "\"")
                                : whole);
                cell.setLength(0);
            }
        }
        if (quoted) {
            throw new IllegalArgumentException("a quote is not closed");
        }
        return cells;
    }
}
