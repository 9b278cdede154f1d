package io.ibmad.cli.support;

import io.ibmad.cli.json.JsonWriter;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.internal.codec.ExitDelay;
import io.ibmad.text.Text;
import io.ibmad.transport.Host;
import io.ibmad.transport.Source;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/**
 * A command. {@link #call} returns an {@link ExitStatus}, or throws: an {@code IllegalArgumentException} for bad usage,
 * and the library's own exceptions as they come.
 */
@Command(preprocessor = ClassicOptions.class, versionProvider = Root.Version.class)
@SuppressWarnings("NullAway.Init") // picocli sets both fields
public abstract class Tool implements Callable<Integer> {
    @ParentCommand
    Root root;

    @Spec
    CommandSpec spec;

    private boolean complete = true;

    /** Standard output. It is buffered, and flushed when the command ends. */
    protected final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    /** Standard error. */
    protected final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** Prints one line about something that does not end the command. */
    protected final void warn(String message) {
        out().flush();
        err().println("ibmad: " + Text.printable(message));
    }

    /** Warns that something that was asked for is missing from the answer, which {@link #exitStatus} then tells. */
    protected final void warnOfMissing(String message) {
        complete = false;
        warn(message);
    }

    /** Runs a part of the command that the rest can do without, and tells whether it worked. If not, it is missing. */
    protected final boolean attempt(Runnable part) {
        try {
            part.run();
            return true;
        } catch (CallInterruptedException e) {
            throw e;
        } catch (IbmadException e) {
            warnOfMissing(e.getMessage());
            return false;
        }
    }

    /** The status by {@link ExitStatus#of}, given what was missing so far. */
    protected final int exitStatus(boolean found) {
        return ExitStatus.of(found, complete);
    }

    /** Until the result is closed, Ctrl-C or SIGTERM interrupts this thread, and the exit waits for it to tidy up. */
    protected static ExitDelay interruptOnSignal() {
        return new ExitDelay(Thread.currentThread()::interrupt);
    }

    /** The line with which a report says where it came from. */
    public static String sourceLine(Source source) {
        return "Source: " + source;
    }

    /** Whether {@code --json} was given. */
    protected final boolean json() {
        return root.json;
    }

    /** Prints a value as one JSON document on one line. {@link JsonWriter} says what it may hold. */
    protected final void printJson(Object value) {
        JsonWriter.write(value, out());
    }

    /** Prints an answer in the form that was asked for. */
    protected final void printAnswer(Answer answer) {
        if (json()) {
            printJson(answer.json());
        } else {
            answer.text().forEachOrdered(out()::print);
        }
    }

    /** This machine, or the simulated one if that was asked for. */
    protected final Host host() {
        return root.host();
    }
}
