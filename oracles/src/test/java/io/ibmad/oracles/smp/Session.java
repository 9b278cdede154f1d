package io.ibmad.oracles.smp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.cli.Main;
import io.ibmad.oracles.support.Ibsim;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;

/** Runs many command lines, ours in a single JVM, and gives the output of each. */
final class Session {
    private static final String END = "=== end\n";
    static final String FAILED = "failed\n";

    private Session() {}

    /** What each line of {@code ibmad} prints, followed by its message and {@link #FAILED} if it fails. */
    static List<String> ours(Ibsim ibsim, List<String> lines) {
        String printed = ibsim.java(Session.class, lines.toArray(String[]::new)).output();
        return Arrays.asList(printed.split(END, -1)).subList(0, lines.size());
    }

    /** The same of the C tools. */
    static List<String> theirs(Ibsim ibsim, List<String> lines) {
        return lines.stream()
                .map(line -> line.split(" ", -1))
                .map(words -> ibsim.tool(words[0], Arrays.copyOfRange(words, 1, words.length)))
                .map(result -> result.status() == 0 ? result.out() : result.out() + result.err() + FAILED)
                .toList();
    }

    public static void main(String[] lines) {
        PrintWriter out = new PrintWriter(System.out, false, UTF_8);
        for (String line : lines) {
            StringWriter err = new StringWriter();
            int status = Main.run(null, out, new PrintWriter(err), line.split(" ", -1));
            out.append(status == 0 ? "" : err + FAILED).append(END).flush();
        }
    }
}
