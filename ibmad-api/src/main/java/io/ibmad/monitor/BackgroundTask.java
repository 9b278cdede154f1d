package io.ibmad.monitor;

import io.ibmad.failure.IbmadException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.transport.Timekeeper;
import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that is done again and again in the background, so that no sweep waits for it. One thread at a time may call. */
final class BackgroundTask<T> implements AutoCloseable {
    /** However short the pause that is asked for, the work rests this many times as long as it ran. */
    private static final int REST_FACTOR = 3;

    private final Timekeeper clock;
    private final String name;
    private @Nullable Future<T> running;
    private boolean hasRun;
    private boolean closed;
    private long beganAt;
    private volatile long endedAt;
    private long failures;

    BackgroundTask(Timekeeper clock, String name) {
        this.clock = clock;
        this.name = name;
    }

    /** Whether it has never run, or has had this pause and its rest since it did. */
    boolean isDue(long pauseNanos) {
        return hasPaused(Math.max(pauseNanos, REST_FACTOR * (endedAt - beganAt)));
    }

    boolean hasPaused(long nanos) {
        return !closed && running == null && (!hasRun || clock.nanos() - endedAt >= nanos);
    }

    void start(Supplier<T> work) {
        beganAt = clock.nanos();
        hasRun = true;
        running = Engine.async(clock, () -> timed(work));
    }

    /** Does the work on this thread. */
    T runNow(Supplier<T> work) {
        beganAt = clock.nanos();
        hasRun = true;
        return timed(work);
    }

    private T timed(Supplier<T> work) {
        try {
            return work.get();
        } finally {
            endedAt = clock.nanos();
        }
    }

    /** When the latest run began. */
    long beganAt() {
        return beganAt;
    }

    long failures() {
        return failures;
    }

    /** How a run has ended since the last call, if one has. An error of the JVM, such as no memory, is thrown here. */
    void collect(Consumer<T> onSuccess, Runnable onFailure) {
        Future<T> run = running;
        if (closed || run == null || !run.isDone()) {
            return;
        }
        running = null;
        if (run.state() == Future.State.SUCCESS) {
            onSuccess.accept(run.resultNow());
            return;
        }
        Throwable cause = run.exceptionNow();
        if (cause instanceof Error error) {
            throw error;
        }
        failures++;
        Monitor.log(cause instanceof IbmadException ? Level.DEBUG : Level.WARNING, name + " failed: " + cause, cause);
        onFailure.run();
    }

    @Override
    public void close() {
        closed = true;
        if (running != null) {
            running.cancel(true);
        }
    }
}
