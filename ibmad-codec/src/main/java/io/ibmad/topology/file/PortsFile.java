package io.ibmad.topology.file;

import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.InputFile;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a list of ports: one {@code LID PORT} a line, separated by spaces, tabs, a comma or a semicolon. The file may have
 * {@code #} comments, and titles above the first port. A line that could be a damaged row, such as {@code 2.0,1.0} or
 * {@code #N/A,1}, is an error.
 */
public final class PortsFile {
    /**
     * This matches more forms of number than a row may hold, so that a number in a wrong form is refused and not taken
     * for a word.
     */
    private static final Pattern NUMBER = Pattern.compile("(?i)[-+~'(]?(0x\\w+|\\d+([.e]\\d*)?)[?*)]?");

    private final Set<LidPort> ports = new LinkedHashSet<>();
    private boolean pastTitles;

    private PortsFile() {}

    /**
     * The ports in order, each once.
     *
     * @throws FileFormatException if the file cannot be read, names no port, or has a row that is no LID and port
     */
    public static List<LidPort> read(Path path) {
        return TextFile.read(path, PortsFile::read);
    }

    /** Reads text that is already in memory, as {@link #read(Path)} does. */
    public static List<LidPort> read(TextFile file) {
        PortsFile reader = new PortsFile();
        file.forEachLine((line, _) -> {
            if (!InputFile.isBlankOrComment(line.strip())) {
                reader.take(line.split("#", 2)[0].strip());
            }
        });
        if (reader.ports.isEmpty()) {
            throw file.problem(0, "it names no port", "Write one 'LID PORT' a line, such as '7 1'");
        }
        return List.copyOf(reader.ports);
    }

    private void take(String line) {
        List<String> words = Stream.of(line.split("[\\s,;\"]+", 0))
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.isEmpty()) {
            return;
        }
        String names = String.join(" ", words);
        if (!pastTitles && names.equalsIgnoreCase("port lid")) {
            throw new IllegalArgumentException("the columns must be LID and then PORT");
        }
        if (!pastTitles && isTitle(words)) {
            pastTitles = names.equalsIgnoreCase("lid port");
            return;
        }
        pastTitles = true;
        if (words.size() != 2) {
            throw new IllegalArgumentException("'" + Text.excerpt(line) + "' is not a LID and a port, such as '7 1'");
        }
        ports.add(LidPort.of(
                Numbers.parse("LID", words.get(0), 1, Lid.LAST_UNICAST.value()),
                Numbers.parse("port", words.get(1), 0, LidPort.MAX_PORT)));
    }

    /**
     * Whether a line holds the titles of the columns. One that could be a mistyped row does not count, because titles
     * are skipped silently.
     */
    private static boolean isTitle(List<String> words) {
        List<Boolean> numbers =
                words.stream().map(NUMBER.asMatchPredicate()::test).toList();
        boolean digitsInAll = words.stream().allMatch(word -> word.chars().anyMatch(Character::isDigit));
        boolean likeRow = numbers.getFirst()
                || (words.size() == 2 && (numbers.getLast() || digitsInAll))
                || (words.size() <= 4 && Collections.frequency(numbers, true) > 1);
        return !likeRow;
    }
}
