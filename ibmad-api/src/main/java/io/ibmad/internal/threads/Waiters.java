package io.ibmad.internal.threads;

import io.ibmad.transport.Threads;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** Threads that are idle until a condition holds: {@code wait} and {@code notifyAll}, in a form that the clock sees. */
public final class Waiters {
    private final Threads threads;
    private final Queue<Thread> waiting = new ConcurrentLinkedQueue<>();

    /** Has no waiter yet. */
    public Waiters(Threads threads) {
        this.threads = threads;
    }

    /** Returns once the condition holds. The caller must hold no lock. */
    public void await(BooleanSupplier condition) throws InterruptedException {
        waiting.add(Thread.currentThread());
        try {
            threads.idleUntil(condition);
        } finally {
            waiting.remove(Thread.currentThread());
        }
    }

    /** Has every waiter check its condition again. */
    public void wakeAll() {
        waiting.forEach(threads::unpark);
    }
}
