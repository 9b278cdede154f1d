package io.ibmad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Root;
import io.ibmad.failure.FileFormatException;
import io.ibmad.failure.IbmadException;
import io.ibmad.text.Text;
import io.ibmad.transport.Host;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs the command line, and turns every failure into one line and an exit status. */
public final class Main {
    private static final int OUTPUT_BUFFER = 1 << 16;

    private Main() {}

    /** Runs on this machine, and exits. */
    public static void main(String[] args) {
        WarmUp.start();
        PrintWriter out =
                new PrintWriter(new BufferedWriter(new OutputStreamWriter(new StandardOutput(), UTF_8), OUTPUT_BUFFER));
        System.exit(run(null, out, new PrintWriter(System.err, true, UTF_8), args));
    }

    /**
     * Runs and returns the exit status.
     *
     * @param host stands in for this machine's adapters, unless null
     */
    public static int run(@Nullable Host host, PrintWriter out, PrintWriter err, String... args) {
        CommandLine line = commandLine(host, args).setOut(out).setErr(err);
        try {
            try {
                ParseResult parsed = line.parseArgs(args);
                return line.getExecutionStrategy().execute(parsed);
            } finally {
                out.flush();
            }
        } catch (ParameterException e) {
            String name = e.getCommandLine().getCommandSpec().qualifiedName();
            return fail(err, describe(e) + " (see '" + name + " --help')", ExitStatus.BAD_INPUT);
        } catch (RuntimeException | OutOfMemoryError e) {
            return report(err, e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e);
        } finally {
            err.flush();
        }
    }

    /** Inspecting a command's options takes milliseconds, so all are added only when none is named. */
    static CommandLine commandLine(@Nullable Host host, String... args) {
        CommandLine line = new CommandLine(new Root(host));
        Map<String, Class<?>> commands = Commands.all();
        commands.forEach((name, type) -> {
            if (Arrays.asList(args).contains(name)) {
                line.addSubcommand(name, type);
            }
        });
        if (line.getSubcommands().isEmpty() || args[0].equals("-h") || args[0].equals("--help")) {
            commands.keySet().removeAll(line.getSubcommands().keySet());
            commands.forEach(line::addSubcommand);
        }
        // As getopt does: the last of a repeated option wins, and "@" is an ordinary character.
        return line.setOverwrittenOptionsAllowed(true).setExpandAtFiles(false).setUsageHelpWidth(100);
    }

    /** What follows a mistyped option may be a key, so only the option's name is repeated. */
    private static String describe(ParameterException mistake) {
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().getFirst();
            String kind = word.startsWith("-")
                    ? "Unknown option"
                    : mistake.getCommandLine().getParent() == null ? "Unknown command" : "Unexpected argument";
            return kind + " '" + word.replaceFirst("=.*", "") + "'";
        }
        return String.valueOf(mistake.getMessage());
    }

    private static int report(PrintWriter err, Throwable failure) {
        return switch (failure) {
            case FileFormatException _, IllegalArgumentException _ ->
                fail(err, failure.getMessage(), ExitStatus.BAD_INPUT);
            case IbmadException _ -> fail(err, failure.getMessage(), ExitStatus.FAILURE);
            case ReaderGone _ -> ExitStatus.BROKEN_PIPE;
            case UncheckedIOException _ -> fail(err, failure.getMessage(), ExitStatus.BAD_INPUT);
            default -> fail(err, "Unexpected " + failure, ExitStatus.FAILURE);
        };
    }

    private static int fail(PrintWriter err, @Nullable String message, int status) {
        err.println("ibmad: " + Text.printable(String.valueOf(message)));
        return status;
    }

    private static final class ReaderGone extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Stops the command when its output cannot be written, which a PrintWriter would hide. */
    private static final class StandardOutput extends OutputStream {
        private final OutputStream out = new FileOutputStream(FileDescriptor.out);

        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                throw "Broken pipe".equals(e.getMessage())
                        ? new ReaderGone()
                        : new UncheckedIOException("Cannot write the output: " + e.getMessage(), e);
            }
        }
    }
}
