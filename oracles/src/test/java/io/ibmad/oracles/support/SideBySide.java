package io.ibmad.oracles.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs the same command lines, split at spaces, with ibmad and with the C tools. Ours share one JVM, to save time. */
public final class SideBySide {
    private static final Duration LIMIT = Duration.ofMinutes(15);

    /** How one line ended. Its output stays in a file, since a fabric's tables can be hundreds of megabytes. */
    public record Run(String line, int status, Path out, String err) {
        /** The file of a run that must have succeeded. */
        public Path outputFile() {
            assertThat(status).as("status of %s", this).isZero();
            return out;
        }

        /** The standard output of a run that must have succeeded. */
        public String output() {
            return Command.read(outputFile());
        }
    }

    private SideBySide() {}

    public static List<Run> ours(Ibsim ibsim, List<String> lines) throws IOException {
        Path folder = Files.createTempDirectory(ibsim.directory(), "ours");
        List<String> arguments = new ArrayList<>(List.of(folder.toString()));
        arguments.addAll(lines);
        List<String> statuses = ibsim.attach(Command.java(SideBySide.class, arguments.toArray(String[]::new)))
                .within(LIMIT)
                .run()
                .output()
                .lines()
                .toList();
        List<Run> runs = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String err = Command.read(folder.resolve(i + ".err"));
            runs.add(new Run(lines.get(i), Integer.parseInt(statuses.get(i)), folder.resolve(i + ".out"), err));
        }
        return runs;
    }

    public static List<Run> theirs(Ibsim ibsim, List<String> lines) throws IOException {
        List<Run> runs = new ArrayList<>();
        for (String line : lines) {
            Path out = Files.createTempFile(ibsim.directory(), "theirs", ".out");
            List<String> words = new ArrayList<>(List.of(line.split(" ", -1)));
            words.set(0, Tools.require(words.getFirst()).toString());
            words.addAll(0, List.of("-c", "exec \"$@\" >\"$0\"", out.toString()));
            Result result = ibsim.attach(Command.tool("sh", words.toArray(String[]::new)))
                    .within(LIMIT)
                    .run();
            runs.add(new Run(line, result.status(), out, result.err()));
        }
        return runs;
    }

    /** Runs each argument after the first into files of its own in that folder, and prints its status. */
    public static void main(String[] arguments) throws IOException {
        for (int i = 0; i < arguments.length - 1; i++) {
            try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(Path.of(arguments[0], i + ".out")));
                    PrintWriter err = new PrintWriter(Files.newBufferedWriter(Path.of(arguments[0], i + ".err")))) {
                System.out.println(Main.run(null, out, err, arguments[i + 1].split(" ", -1)));
            }
        }
    }
}
