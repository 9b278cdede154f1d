package io.ibmad.internal.codec;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Until it is closed, holds back the exit that Ctrl-C or SIGTERM begins, for a few seconds at most. */
public final class ExitDelay implements AutoCloseable {
    private static final int LONGEST_SECONDS = 5;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    /** Runs {@code onExit} when the exit begins, such as to tell the work to stop. */
    public ExitDelay(Runnable onExit) {
        hook = new Thread(() -> {
            onExit.run();
            try {
                var _ = closed.await(LONGEST_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        });
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The exit has begun already, perhaps because the caller is itself a shutdown hook.
        }
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The exit has begun, and the hook is running.
        }
    }
}
