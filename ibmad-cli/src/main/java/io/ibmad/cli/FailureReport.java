package io.ibmad.cli;

import io.ibmad.cli.support.ExitStatus;
import io.ibmad.failure.FileFormatException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.text.Text;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The one line and the exit status with which a failure ends the command. */
record FailureReport(String message, int status) {
    static FailureReport ofUsage(ParameterException mistake) {
        String name = mistake.getCommandLine().getCommandSpec().qualifiedName();
        return new FailureReport(describe(mistake) + " (see '" + name + " --help')", ExitStatus.BAD_INPUT);
    }

    /** What follows a mistyped option may be a key, so only the option's name is repeated. */
    private static String describe(ParameterException mistake) {
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().getFirst();
            String quoted = "'" + word.replaceFirst("=.*", "") + "'";
            boolean isBeforeCommand = mistake.getCommandLine().getParent() == null;
            if (word.startsWith("-")) {
                return "Unknown option " + quoted
                        + (isBeforeCommand ? ": a command's own options go after its name" : "");
            }
            return (isBeforeCommand ? "Unknown command " : "Unexpected argument ") + quoted;
        }
        return String.valueOf(mistake.getMessage());
    }

    static FailureReport of(Throwable failure, ParseResult command) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure) {
            case FileFormatException _, UncheckedIOException _, InvalidPathException _ ->
                new FailureReport(message, ExitStatus.BAD_INPUT);
            case IllegalArgumentException _
            when isThrownByIbmad(failure) -> new FailureReport(message, ExitStatus.BAD_INPUT);
            case PortUnavailableException e
            when e.reason() == Reason.NO_ADAPTER || e.reason() == Reason.UNSUPPORTED_PLATFORM ->
                new FailureReport(message + " To try ibmad without hardware, add --sim.", ExitStatus.FAILURE);
            case IbmadException _ -> new FailureReport(message, ExitStatus.FAILURE);
            case OutOfMemoryError _ -> new FailureReport(outOfMemory(command), ExitStatus.FAILURE);
            default ->
                new FailureReport(
                        "Internal error: " + failure + ". Add --debug for the stack trace.", ExitStatus.FAILURE);
        };
    }

    /** The checks of a user's input are all ibmad's own. An argument that the JDK or a library refuses is our bug. */
    private static boolean isThrownByIbmad(Throwable failure) {
        StackTraceElement[] frames = failure.getStackTrace();
        return frames.length > 0 && frames[0].getClassName().startsWith("io.ibmad.");
    }

    private static String outOfMemory(ParseResult command) {
        long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
        List<Path> files = command.matchedArgs().stream()
                .map(argument -> argument.<Object>getValue())
                .filter(Path.class::isInstance)
                .map(Path.class::cast)
                .filter(Files::isRegularFile)
                .toList();
        String work = files.isEmpty()
                ? "this command"
                : files.stream().map(Path::toString).collect(Collectors.joining(" and "));
        return "Out of memory: a heap of " + mebibytes + " MiB is too small for " + work
                + ". Raise it, as with IBMAD_JAVA_OPTIONS=-Xmx" + 4 * mebibytes + "m.";
    }

    int printTo(PrintWriter err) {
        err.println("ibmad: " + Text.printable(message));
        return status;
    }
}
