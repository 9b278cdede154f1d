package io.ibmad.testkit;

import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.time.Instant;

/**
 * The time of a simulated fabric, which moves in two ways.
 *
 * <ul>
 *   <li>While a request waits, the clock jumps to its response or its timeout. So a three-second timeout takes next to
 *       no real time, with no help from the test.
 *   <li>Timers, such as a monitor's, never move it. They {@linkplain #sleepUntil sleep} until the test {@linkplain
 *       #advance advances} the clock, or requests carry it past them.
 * </ul>
 *
 * <p>Methods that wait for other threads give up with an {@link IllegalStateException} after 30 real seconds.
 */
public final class SimulatedClock implements Timekeeper {
    private final Scheduler scheduler;

    SimulatedClock(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public long nanos() {
        return scheduler.nanos();
    }

    @Override
    public Instant instant() {
        return scheduler.instant();
    }

    @Override
    public void sleepUntil(long deadline) throws InterruptedException {
        scheduler.sleepUntil(deadline);
    }

    /** The time since the fabric was built. */
    public Duration elapsed() {
        return Duration.ofNanos(nanos());
    }

    /**
     * Lets time pass. It stops at each sleeper's deadline until that thread sleeps again, so an hour gives a
     * one-second timer all 3,600 turns. Requests made in the last turn may carry the clock a little further. A thread
     * that neither sleeps again, ends nor sends a MAD is left behind after two real seconds.
     */
    public void advance(Duration duration) {
        long nanos = nanos("duration", duration);
        scheduler.run(() -> scheduler.advance(nanos));
    }

    /** Keeps requests from moving the clock, so that they stay in flight until {@link #advance} or {@link #release}. */
    public void hold() {
        scheduler.run(() -> scheduler.hold(true));
    }

    /** Lets requests move the clock again. */
    public void release() {
        scheduler.run(() -> scheduler.hold(false));
    }

    /** Waits until this many threads are asleep on the clock. Call it between starting a timer and advancing. */
    public void awaitSleepers(int count) {
        scheduler.run(() -> scheduler.awaitCondition(count + " sleeping threads", () -> scheduler.sleepers() >= count));
    }

    static long nanos(String what, Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException(what + " cannot be negative: " + duration);
        }
        return duration.toNanos();
    }
}
