package io.ibmad.transport;

import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;

/** The time of a fabric: the system's on a real one, the test's on a simulated one. */
public interface Timekeeper extends InstantSource {
    /** A deadline that never comes. */
    long NEVER = Long.MAX_VALUE;

    /** The system's time. */
    Timekeeper SYSTEM = new Timekeeper() {
        private final long origin = System.nanoTime();

        @Override
        public long nanos() {
            return System.nanoTime() - origin;
        }

        @Override
        public Instant instant() {
            return Instant.now();
        }

        @Override
        public void sleepUntil(long deadline) throws InterruptedException {
            TimeUnit.NANOSECONDS.sleep(deadline - nanos());
        }
    };

    /** Nanoseconds since this clock began. Never negative and never falling, so deadlines compare with {@code <}. */
    long nanos();

    /** Blocks until {@link #nanos} reaches the deadline. */
    void sleepUntil(long deadline) throws InterruptedException;

    /** How threads that wait on this clock are started and woken. A clock that wraps another passes this on too. */
    default Threads threads() {
        return Threads.SYSTEM;
    }
}
