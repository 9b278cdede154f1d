package io.ibmad.internal.threads;

import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A fair, reentrant lock that may be held during a call to the fabric. Java's {@code synchronized} must not be used for
 * that, because a simulated clock stands still while a thread is blocked on it.
 */
public final class Mutex {
    private final Threads threads;

    /** The owner, and then those that wait. */
    private final Queue<Thread> line = new ConcurrentLinkedQueue<>();

    /** Makes a lock that is free. */
    public Mutex(Threads threads) {
        this.threads = threads;
    }

    /** Runs the action under the lock. An interrupt does not end the wait, and its status is kept. */
    public void run(Runnable action) {
        Thread self = Thread.currentThread();
        if (self.equals(line.peek())) {
            action.run();
            return;
        }
        line.add(self);
        try {
            awaitTurn(self);
            action.run();
        } finally {
            line.remove(self);
            Thread next = line.peek();
            if (next != null) {
                threads.unpark(next);
            }
        }
    }

    private void awaitTurn(Thread self) {
        boolean interrupted = false;
        while (!self.equals(line.peek())) {
            threads.park(Timekeeper.NEVER);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            self.interrupt();
        }
    }
}
