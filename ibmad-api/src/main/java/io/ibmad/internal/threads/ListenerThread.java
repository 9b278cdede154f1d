package io.ibmad.internal.threads;

import io.ibmad.transport.Threads;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Runs the calls to one listener in order, on a thread of its own that starts with the first of them. */
public final class ListenerThread {
    private final Threads threads;
    private final String name;
    private final int backlog;

    /** The call that is under way or next, and then the backlog. */
    private final Queue<Runnable> calls = new ArrayDeque<>();

    private @Nullable Thread thread;
    private boolean stopped;

    /** At most {@code backlog} calls wait for their turn. */
    public ListenerThread(Threads threads, String name, int backlog) {
        this.threads = threads;
        this.name = name;
        this.backlog = backlog;
    }

    /** Queues a call, and returns false if the backlog is full. After {@link #stop} it ignores the call. */
    public synchronized boolean offer(Runnable call) {
        if (stopped) {
            return true;
        }
        if (calls.size() > backlog) {
            return false;
        }
        calls.add(call);
        if (thread == null) {
            thread = threads.start(Threads.Role.LISTENER, name, this::run);
        } else {
            threads.unpark(thread);
        }
        return true;
    }

    /** Drops the calls that wait, and lets one that is under way finish. It does not wait for that. */
    public synchronized void stop() {
        if (!stopped && thread != null) {
            threads.unpark(thread);
        }
        stopped = true;
        calls.clear();
    }

    /** Stops, and interrupts a call that is under way. */
    public synchronized void stopNow() {
        stop();
        if (thread != null) {
            threads.interrupt(thread);
        }
    }

    private void run() {
        for (Runnable call = awaitCall(); call != null; call = awaitCall()) {
            try {
                call.run();
            } catch (RuntimeException | Error e) {
                // The failure goes to the handler for uncaught exceptions, but the thread lives on to make later calls.
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
            }
            synchronized (this) {
                calls.poll();
            }
        }
    }

    /** Returns null once stopped. */
    private @Nullable Runnable awaitCall() {
        while (true) {
            try {
                threads.idleUntil(this::hasNews);
                return next();
            } catch (InterruptedException _) {
                // Only stop() ends this thread.
            }
        }
    }

    private synchronized boolean hasNews() {
        return stopped || !calls.isEmpty();
    }

    private synchronized @Nullable Runnable next() {
        // An interrupt that one call left behind is not meant for the next.
        var _ = Thread.interrupted();
        return calls.peek();
    }
}
