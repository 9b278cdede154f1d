package io.ibmad.transport;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * How the library starts its threads and hands work between them. It does so in no other way, so a simulated
 * {@link Timekeeper} knows when all of them wait, which is when its time may pass. The default methods are the system's.
 * Only the author of a clock needs this interface.
 */
public interface Threads {
    /** The system's threads. */
    Threads SYSTEM = new Threads() {};

    /** What a thread is for. */
    enum Role {
        /** It runs only the library's code, until it is stopped. */
        BACKGROUND,
        /** It passes events to the application's code, which may block. */
        LISTENER,
        /** It makes one blocking call on behalf of the thread that started it. */
        CALL
    }

    /** Starts a daemon thread. */
    default Thread start(Role role, String name, Runnable task) {
        Thread.Builder kind =
                role == Role.CALL ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
        return kind.name(name)
                .inheritInheritableThreadLocals(role != Role.BACKGROUND)
                .start(task);
    }

    /**
     * Waits in the middle of a call, as {@link LockSupport#parkNanos} does: it may return early, and it keeps the
     * interrupt status.
     *
     * @param nanos the longest wait by the clock, or {@link Timekeeper#NEVER}
     */
    default void park(long nanos) {
        if (nanos == Timekeeper.NEVER) {
            LockSupport.park(this);
        } else {
            LockSupport.parkNanos(this, nanos);
        }
    }

    /** Waits between two pieces of work. Whoever makes the condition true must then {@link #unpark} this thread. */
    default void idleUntil(BooleanSupplier hasWork) throws InterruptedException {
        while (!hasWork.getAsBoolean()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            LockSupport.park(this);
        }
    }

    /** Ends the thread's current or next {@link #park}, or has it check its condition in {@link #idleUntil}. */
    default void unpark(Thread thread) {
        LockSupport.unpark(thread);
    }

    /** Interrupts a thread. */
    default void interrupt(Thread thread) {
        thread.interrupt();
    }

    /** Waits until a thread that {@link #start} returned has ended. */
    default void join(Thread thread) throws InterruptedException {
        thread.join();
    }

    /** An incomplete future, such that the clock knows of the threads that wait for it or for its dependents. */
    default <T> CompletableFuture<T> newFuture() {
        return new CompletableFuture<>();
    }
}
