package io.ibmad.internal.sim.time;

import io.ibmad.transport.Threads;
import java.util.function.BooleanSupplier;

/** How threads wait for a simulation's time, and what makes it pass. Callers hold the simulation's lock. */
sealed interface Pace permits RealTime, VirtualTime {
    Threads threads();

    /** Lets the waiting threads see what has changed, just before the lock is released. */
    void changed();

    void sleepUntil(long deadline) throws InterruptedException;

    /** Waits until the reader is ready, the deadline has passed or the thread is interrupted. */
    void awaitDelivery(Reader reader, long deadline);

    /** Ends the wait for a reader that was closed. */
    default void release(Reader reader) {}

    void awaitCondition(BooleanSupplier condition) throws InterruptedException;

    void awaitSleepers(int count) throws InterruptedException;
}
