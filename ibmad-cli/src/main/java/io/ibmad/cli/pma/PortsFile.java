package io.ibmad.cli.pma;

import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a list of ports: one {@code LID PORT} a line, with {@code #} comments and any title above the first. */
final class PortsFile {
    private static final Pattern NUMBER = Pattern.compile("(?i)[-+]?(0x\\p{XDigit}+|\\d+)");

    private final Set<LidPort> ports = new LinkedHashSet<>();

    private PortsFile() {}

    /** The ports in order, each once. */
    static List<LidPort> read(TextFile file) {
        PortsFile reader = new PortsFile();
        file.forEachLine((line, _) -> reader.take(line.split("#", 2)[0].strip()));
        if (reader.ports.isEmpty()) {
            throw file.problem(0, "it names no port", "Write one 'LID PORT' a line, such as '7 1'");
        }
        return List.copyOf(reader.ports);
    }

    private void take(String line) {
        List<String> words = List.of(line.split("[\\s,;\"]+", 0)).stream()
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.isEmpty() || (ports.isEmpty() && isTitle(words))) {
            return;
        }
        if (words.size() != 2) {
            throw new IllegalArgumentException("'" + Text.excerpt(line) + "' is not a LID and a port, such as '7 1'");
        }
        ports.add(LidPort.of(
                Numbers.parse("LID", words.get(0), 1, Lid.LAST_UNICAST.value()),
                Numbers.parse("port", words.get(1), 0, LidPort.MAX_PORT)));
    }

    /** A line that could be a mistyped port, or that names the columns the other way round, is no title. */
    private static boolean isTitle(List<String> words) {
        if (words.size() == 2
                && words.get(0).equalsIgnoreCase("port")
                && words.get(1).equalsIgnoreCase("lid")) {
            throw new IllegalArgumentException("the columns must be LID and then PORT");
        }
        if (words.size() == 4
                && words.get(0).equalsIgnoreCase("lid")
                && NUMBER.matcher(words.get(1)).matches()) {
            return false;
        }
        return !NUMBER.matcher(words.getFirst()).matches()
                && !(words.size() == 2 && NUMBER.matcher(words.getLast()).matches());
    }
}
