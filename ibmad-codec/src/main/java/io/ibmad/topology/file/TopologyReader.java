package io.ibmad.topology.file;

import static io.ibmad.topology.file.Tokens.grammar;

import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.SimulatedMark;
import io.ibmad.text.Text;
import io.ibmad.topology.Topology;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hands each line of a file to the reader of its format, and follows ibsim's {@code include} lines. */
final class TopologyReader {
    private static final int MOST_INCLUDES = 1000;
    private static final int DEEPEST_INCLUDE = 10;
    private static final Pattern INCLUDE = grammar("include \"(?<name>[^\"]++)\"");

    private final TextFile main;
    private final @Nullable Path path;
    private final NodeRecordReader records = new NodeRecordReader();
    private final PortsReportReader report;
    private final LinkListReader linkList;
    private final Set<Path> included = new HashSet<>();
    private boolean simulated;

    /** @param path where the text came from; without it, nothing can be included */
    TopologyReader(TextFile main, @Nullable Path path) {
        this.main = main;
        this.path = path;
        report = new PortsReportReader(main);
        linkList = new LinkListReader(main);
    }

    Topology read() {
        read(main, 0);
        if (formats() == 0) {
            throw main.problem(0, "it holds no nodes", "Give a file that ibnetdiscover wrote");
        }
        Topology topology =
                !records.isEmpty() ? records.finish() : !report.isEmpty() ? report.finish() : linkList.finish();
        return simulated ? topology.asSimulated() : topology;
    }

    private int formats() {
        return (records.isEmpty() ? 0 : 1) + (report.isEmpty() ? 0 : 1) + (linkList.isEmpty() ? 0 : 1);
    }

    private void read(TextFile file, int depth) {
        file.forEachLine((text, number) -> {
            String line = text.strip();
            FileLine place = new FileLine(file, number);
            // Nearly all lines are of these two kinds, so they are spared the tests for other formats.
            if (!records.isEmpty() && PortLine.starts(line)) {
                records.readPort(line, place);
            } else if (!records.isEmpty() && NodeSettings.isSetting(line)) {
                records.readSetting(line, place);
            } else if (!line.isEmpty()) {
                readOther(line, place, depth);
            }
        });
    }

    private void readOther(String line, FileLine place, int depth) {
        int number = place.line();
        Matcher include = INCLUDE.matcher(line);
        if (include.lookingAt()) {
            read(open(include.group("name"), depth), depth + 1);
        } else if (PortsReportReader.isReportLine(line)
                || (records.isEmpty() && PortsReportReader.isDamagedLine(line))) {
            requireMainFile(depth, "a ports report");
            report.read(line, number);
        } else if (records.isEmpty() ? LinkListReader.isLink(line) : LinkListReader.startsLink(line)) {
            requireMainFile(depth, "a list of links");
            linkList.read(line, number);
        } else {
            records.read(line, place);
            if (line.startsWith("#")) {
                report.readComment(line);
                simulated |= SimulatedMark.is(line);
            }
        }
        if (formats() > 1) {
            String other = linkList.isEmpty() ? "a ports report" : "a list of links";
            throw place.problem("the file holds both a topology and " + other, "Keep one of them");
        }
    }

    private static void requireMainFile(int depth, String format) {
        if (depth > 0) {
            throw new IllegalArgumentException(format + " cannot be included");
        }
    }

    /** Keeps to the main file's folder, so that someone else's topology cannot name just any file of ours. */
    private TextFile open(String name, int depth) {
        if (path == null) {
            throw new IllegalArgumentException("text in memory cannot include a file");
        }
        Path relative = Path.of(name).normalize();
        Path file = path.resolveSibling(relative);
        if (relative.isAbsolute() || relative.startsWith("..") || !Files.isRegularFile(file)) {
            throw new IllegalArgumentException(
                    "'" + Text.excerpt(name) + "' is not a file in or below the folder of " + path);
        }
        if (!included.add(relative)) {
            throw new IllegalArgumentException("'" + Text.excerpt(name) + "' is included twice");
        }
        if (included.size() > MOST_INCLUDES || depth == DEEPEST_INCLUDE) {
            throw new IllegalArgumentException(
                    "at most " + MOST_INCLUDES + " files can be included, " + DEEPEST_INCLUDE + " deep");
        }
        return TextFile.read(file);
    }
}
