package io.ibmad.cli.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.cli.support.ExitStatus;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Until it is closed, the death of any thread ends the command. A process that has lost a thread, as to a lack of
 * memory, would otherwise stay alive and serve nothing.
 */
final class FatalErrors implements AutoCloseable {
    private static final Duration TIME_TO_TIDY_UP = Duration.ofSeconds(5);

    /** Made beforehand, since there may be no memory by the time that they are needed. */
    private final byte[] lastWords =
            "ibmad: Out of memory, or an internal error. To raise the heap, set IBMAD_JAVA_OPTIONS=-Xmx...\n"
                    .getBytes(UTF_8);

    private final OutputStream standardError = new FileOutputStream(FileDescriptor.err);
    private final Thread command = Thread.currentThread();
    private final Thread.@Nullable UncaughtExceptionHandler earlier = Thread.getDefaultUncaughtExceptionHandler();
    private volatile @Nullable Throwable failure;
    private volatile boolean closed;

    FatalErrors() {
        Thread.setDefaultUncaughtExceptionHandler((_, cause) -> end(cause));
    }

    /** Throws what a thread died of, if one did. */
    @Override
    public void close() {
        closed = true;
        Thread.setDefaultUncaughtExceptionHandler(earlier);
        Throwable cause = failure;
        if (cause instanceof Error error) {
            throw error;
        }
        if (cause != null) {
            throw new IllegalStateException("a thread has died of " + cause, cause);
        }
    }

    /** Has the command tidy up and report, and halts if it cannot. */
    private void end(Throwable cause) {
        failure = failure == null ? cause : failure;
        try {
            command.interrupt();
            long deadline = System.nanoTime() + TIME_TO_TIDY_UP.toNanos();
            while (!closed && System.nanoTime() < deadline) {
                var _ = Thread.interrupted();
                LockSupport.parkNanos(deadline - System.nanoTime());
            }
        } finally {
            if (!closed) {
                halt();
            }
        }
    }

    private void halt() {
        try {
            standardError.write(lastWords);
        } catch (IOException _) {
            // The status still tells.
        } finally {
            Runtime.getRuntime().halt(ExitStatus.FAILURE);
        }
    }
}
