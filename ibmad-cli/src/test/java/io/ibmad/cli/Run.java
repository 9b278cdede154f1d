package io.ibmad.cli;

import io.ibmad.transport.Host;
import java.io.PrintWriter;
import java.io.StringWriter;

/** One run of the command, in this JVM. */
public record Run(int status, String out, String err) {
    /** Runs on a simulated host. */
    public static Run on(Host host, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(host, new PrintWriter(out), new PrintWriter(err), args);
        return new Run(status, out.toString(), err.toString());
    }

    /** Runs as a user would, who must pass {@code --sim} to get a fabric. */
    public static Run of(String... args) {
        return on(null, args);
    }

    /** The run without the warning that its files are of a simulated fabric. */
    public Run withoutSimulatedWarning() {
        return new Run(status, out, err.replaceFirst("(?m)^ibmad: .* describes? a simulated fabric\\.\n", ""));
    }

    /** The run without the line that names its source. */
    public Run withoutSource() {
        String line = "(?m)^(# |ibmad: )?Source: .*\n";
        return new Run(status, out.replaceFirst(line, ""), err.replaceFirst(line, ""));
    }
}
