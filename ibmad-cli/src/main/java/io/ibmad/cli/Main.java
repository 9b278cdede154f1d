package io.ibmad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Root;
import io.ibmad.transport.Host;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs the command line, and turns every failure into one line and an exit status. */
public final class Main {
    private static final int OUTPUT_BUFFER = 1 << 16;

    private Main() {}

    /** Runs on this machine, and exits. */
    public static void main(String[] args) {
        WarmUp.start();
        // What the library logs becomes one line like any other. Its fifth argument is the message.
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "ibmad: %5$s%n");
        PrintWriter out =
                new PrintWriter(new BufferedWriter(new OutputStreamWriter(new StandardOutput(), UTF_8), OUTPUT_BUFFER));
        // Were even the report of a failure to fail, Java would exit with 1, which means that a check found something.
        int status = ExitStatus.FAILURE;
        try {
            status = run(null, out, new PrintWriter(System.err, true, UTF_8), args);
        } catch (RuntimeException | Error e) {
            System.err.println("ibmad: Internal error: " + e);
        } finally {
            // System.exit first searches every jar for a logger, which takes over 10 ms.
            if (status != ExitStatus.OK) {
                System.exit(status);
            }
        }
    }

    /**
     * Runs and returns the exit status.
     *
     * @param host stands in for this machine's adapters, unless null
     */
    public static int run(@Nullable Host host, PrintWriter out, PrintWriter err, String... args) {
        CommandLine line = commandLine(host, args).setOut(out).setErr(err);
        try {
            return execute(line, line.parseArgs(args));
        } catch (ParameterException e) {
            return FailureReport.ofUsage(e).printTo(err);
        } finally {
            err.flush();
        }
    }

    private static int execute(CommandLine line, ParseResult parsed) {
        try {
            try {
                return line.getExecutionStrategy().execute(parsed);
            } finally {
                line.getOut().flush();
            }
        } catch (ParameterException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            Throwable failure = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
            if (failure instanceof StandardOutput.ReaderGone) {
                return ExitStatus.BROKEN_PIPE;
            }
            ParseResult command = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
            int status = FailureReport.of(failure, command).printTo(line.getErr());
            if (asksForDebugging(command)) {
                failure.printStackTrace(line.getErr());
            }
            return status;
        }
    }

    /** Where {@code -d} is not hidden, the command has given it a meaning of its own. */
    private static boolean asksForDebugging(ParseResult command) {
        return command.hasMatchedOption("--debug")
                || (command.hasMatchedOption("-d")
                        && command.matchedOption("-d").hidden());
    }

    /** Inspecting a command's options takes milliseconds, so only the commands that the arguments name are added. */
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
        // As in getopt, the last of a repeated option wins, a long one may be abbreviated, and "@" means nothing.
        // picocli 4.7.7 fails when it tries a lone "-" as an abbreviation.
        return line.setOverwrittenOptionsAllowed(true)
                .setAbbreviatedOptionsAllowed(!Arrays.asList(args).contains("-"))
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100);
    }
}
