package io.ibmad.oracles.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.SideBySide;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Compares the routing commands' output with that of the C tools. */
final class SameOutput {
    private SameOutput() {}

    static void assertSameOutput(Ibsim ibsim, List<String> commandLines) throws IOException {
        for (SideBySide.Run ours : SideBySide.ours(ibsim, commandLines)) {
            Path theirs =
                    SideBySide.theirs(ibsim, List.of(ours.line())).getFirst().outputFile();
            if (ours.line().startsWith("dump_fts")) {
                assertThat(digests(ours.outputFile()))
                        .as(ours.line())
                        .isNotEmpty()
                        .isEqualTo(digests(theirs));
            } else {
                List<String> lines = Files.readAllLines(ours.outputFile());
                assertThat(lines.stream().dropWhile("# Source: simulated"::equals))
                        .as(ours.line())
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
