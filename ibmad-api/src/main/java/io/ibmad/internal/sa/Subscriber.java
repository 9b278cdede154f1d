package io.ibmad.internal.sa;

import io.ibmad.internal.threads.ListenerThread;
import io.ibmad.notice.TrapEvent;
import io.ibmad.transport.Threads;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * One listener, with a thread and a bounded queue of its own, so that a slow one delays nobody else.
 *
 * @param <E> the events that it wants
 */
public final class Subscriber<E extends TrapEvent> {
    /** Room for every port of a large subnet to go out of service at once. */
    private static final int BACKLOG = 65_536;

    private final Class<E> kind;
    private final Consumer<? super E> listener;
    private final AtomicLong dropped = new AtomicLong();
    private final ListenerThread thread;

    /** Starts no thread until the first event. */
    public Subscriber(Threads threads, Class<E> kind, Consumer<? super E> listener) {
        this.thread = new ListenerThread(threads, "ibmad trap listener", BACKLOG);
        this.kind = kind;
        this.listener = listener;
    }

    /** How many events found the queue full. */
    public long dropped() {
        return dropped.get();
    }

    void offer(TrapEvent event) {
        if (kind.isInstance(event) && !thread.offer(() -> deliver(kind.cast(event)))) {
            dropped.incrementAndGet();
        }
    }

    /** Lets a call in progress finish undisturbed: it may be the one that is closing the subscription. */
    void stop() {
        thread.stop();
    }

    private void deliver(E event) {
        try {
            listener.accept(event);
        } catch (RuntimeException e) {
            System.getLogger("io.ibmad").log(Level.WARNING, "A trap listener failed on " + event, e);
        }
    }
}
