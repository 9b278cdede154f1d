package io.ibmad.oracles.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Main;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Tools;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs command lines with the C tools and with ours, and compares their output. Ours share one JVM. */
final class SideBySide {
    private static final Duration LIMIT = Duration.ofMinutes(15);

    private SideBySide() {}

    /** Runs each argument as a command line, into a file of its own. */
    public static void main(String[] commandLines) throws IOException {
        PrintWriter err = new PrintWriter(System.err, true, Charset.defaultCharset());
        for (int i = 0; i < commandLines.length; i++) {
            try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(Path.of("ours-" + i)))) {
                assertThat(Main.run(null, out, err, commandLines[i].split(" ", -1)))
                        .as(commandLines[i])
                        .isZero();
            }
        }
    }

    static void assertSameOutput(Ibsim ibsim, List<String> commandLines) throws IOException {
        ibsim.attach(Command.java(SideBySide.class, commandLines.toArray(String[]::new)))
                .within(LIMIT)
                .run()
                .output();
        Path theirs = ibsim.directory().resolve("theirs");
        for (int i = 0; i < commandLines.size(); i++) {
            String[] words = commandLines.get(i).split(" ", 2);
            String line = "exec " + Tools.require(words[0]) + " " + (words.length > 1 ? words[1] : "") + " >" + theirs;
            ibsim.attach(Command.tool("sh", "-c", line)).within(LIMIT).run().output();
            Path ours = ibsim.directory().resolve("ours-" + i);
            if (words[0].equals("dump_fts")) {
                assertThat(digests(ours)).as(commandLines.get(i)).isNotEmpty().isEqualTo(digests(theirs));
            } else {
                assertThat(Files.readAllLines(ours))
                        .as(commandLines.get(i))
                        .isNotEmpty()
                        .containsExactlyElementsOf(Files.readAllLines(theirs));
            }
        }
    }

    /** A hash of each table's lines, by its heading. The switches' order and the route to each are the tool's choice. */
    private static Map<String, Long> digests(Path dump) throws IOException {
        Map<String, Long> digests = new TreeMap<>();
        try (BufferedReader lines = Files.newBufferedReader(dump)) {
            String heading = "";
            long hash = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("Unicast") || line.startsWith("Multicast")) {
                    heading = line.replaceFirst("; 0[,\\d]* guid", "; guid");
                    hash = 0;
                } else {
                    hash = hash * 1_000_003 + line.hashCode();
                }
                if (line.endsWith("dumped ")) {
                    digests.put(heading, hash);
                }
            }
        }
        return digests;
    }
}
