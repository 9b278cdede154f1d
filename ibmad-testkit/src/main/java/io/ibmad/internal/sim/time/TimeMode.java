package io.ibmad.internal.sim.time;

import io.ibmad.transport.Threads;
import java.util.function.BooleanSupplier;

/** How threads wait for a simulation's time, and what makes it pass. Callers hold the simulation's lock. */
sealed interface TimeMode permits RealTime, VirtualTime {
    Threads threads();

    /** Lets the waiting threads see what has changed, just before the lock is released. */
    void changed();

    void sleepUntil(long deadline) throws InterruptedException;

    /** Waits until the inbox is ready, the deadline has passed or the thread is interrupted. */
    void awaitDelivery(Inbox inbox, long deadline);

    /** Ends the wait for an inbox that was closed. */
    default void release(Inbox inbox) {}

    void awaitCondition(BooleanSupplier condition) throws InterruptedException;

    void awaitSleepers(int count) throws InterruptedException;
}
