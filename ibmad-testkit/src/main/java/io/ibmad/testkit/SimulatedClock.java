package io.ibmad.testkit;

import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/**
 * The time of a simulated fabric. It stands still while the test runs, and jumps from one event to the next while the
 * test waits.
 *
 * <ul>
 *   <li>A call moves it to the call's end: to a response, a timeout, the next sample of a monitor, or through the
 *       pauses of a sampled health run. So does an asynchronous call, once the test waits for anything.
 *   <li>Timers, such as a monitor's, never move it. They get their turns when the test {@linkplain #advance advances}
 *       the clock, or a call carries it past them.
 * </ul>
 *
 * <p>The library's threads run one at a time, and only while the test waits. So a test with one thread has the same
 * result on every run, however busy the machine is and wherever a debugger stops it.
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

    @Override
    public Threads threads() {
        return scheduler.threads();
    }

    /** The time since the fabric was built. */
    public Duration elapsed() {
        return Duration.ofNanos(nanos());
    }

    /**
     * Lets time pass, and returns when every timer, monitor and listener has had its turns: an hour gives a one-second
     * timer all 3,600. The requests of the last turns may carry the clock a little further, unless it is held. A
     * listener that waits for something of the test's, such as a latch, is left waiting.
     */
    public void advance(Duration duration) {
        long nanos = nanos("duration", duration);
        scheduler.run(() -> scheduler.advance(nanos));
    }

    /**
     * Has something happen after this much time, such as a fault in the middle of a blocking call. The action may change
     * the fabric, but must not wait or send: the whole fabric stands still meanwhile.
     */
    public void after(Duration delay, Runnable action) {
        long nanos = nanos("delay", delay);
        scheduler.run(() -> scheduler.timeline().after(nanos, action));
    }

    /**
     * Runs the test's code on another thread, which takes turns with the library's threads. Unlike a thread that the
     * test starts itself, it does not race with the test. Cancelling the future does not interrupt it.
     */
    public <T> CompletableFuture<T> start(Callable<T> work) {
        CompletableFuture<T> result = threads().newFuture();
        var _ = threads().start(Threads.Role.CALL, "simulated clock's task", () -> {
            try {
                result.complete(work.call());
            } catch (Exception | Error e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    /** Keeps calls from moving the clock, so that requests stay in flight until {@link #advance} or {@link #release}. */
    public void hold() {
        scheduler.run(scheduler::hold);
    }

    /** Lets calls move the clock again, if it is held. */
    public void release() {
        scheduler.run(scheduler::release);
    }

    /**
     * Waits until this many threads are asleep on the clock. The test's own threads among them count as timers from now
     * on, so their sleeps no longer move it. Call it after starting such a thread; a monitor does not need it.
     */
    public void awaitSleepers(int count) {
        scheduler.run(() -> scheduler.awaitSleepers(count));
    }

    static long nanos(String what, Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException(what + " cannot be negative: " + duration);
        }
        return duration.toNanos();
    }
}
