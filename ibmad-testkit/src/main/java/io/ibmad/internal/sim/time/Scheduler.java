package io.ibmad.internal.sim.time;

import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Joins real threads to a simulation's time, which is {@link VirtualTime} or {@link RealTime}.
 *
 * <p>One lock guards the whole simulation. {@link #call} and {@link #run} take it, and all else runs inside them.
 */
public final class Scheduler implements Timekeeper {
    private final ReentrantLock lock = new ReentrantLock();
    private final List<Inbox> inboxes = new ArrayList<>();
    private final Timeline timeline;
    private final TimeMode mode;

    private interface Waiting {
        void run() throws InterruptedException;
    }

    public Scheduler(boolean realTime) {
        this(new Timeline(realTime));
    }

    /** Virtual time from the given moment. */
    public Scheduler(Instant start) {
        this(new Timeline(false, start));
    }

    private Scheduler(Timeline timeline) {
        this.timeline = timeline;
        mode = timeline.isRealTime() ? new RealTime(timeline, lock) : new VirtualTime(this, inboxes, lock);
    }

    public Timeline timeline() {
        return timeline;
    }

    public <T> T call(Supplier<T> work) {
        lock.lock();
        try {
            catchUp();
            return work.get();
        } finally {
            leave();
        }
    }

    public void run(Runnable work) {
        lock.lock();
        try {
            catchUp();
            work.run();
        } finally {
            leave();
        }
    }

    @Override
    public long nanos() {
        return timeline.reading();
    }

    @Override
    public Instant instant() {
        return timeline.instant();
    }

    @Override
    public Threads threads() {
        return mode.threads();
    }

    @Override
    public void sleepUntil(long deadline) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            catchUp();
            mode.sleepUntil(deadline);
        } finally {
            leave();
        }
    }

    public void add(Inbox inbox) {
        inboxes.add(inbox);
    }

    /** The inbox must be ready from now on, so that a thread which waits for it can leave. */
    public void remove(Inbox inbox) {
        inboxes.remove(inbox);
        mode.release(inbox);
    }

    /** Waits until the inbox is ready, the deadline has passed or the thread is interrupted. */
    public void awaitDelivery(Inbox inbox, long deadline) {
        mode.awaitDelivery(inbox, deadline);
    }

    public void hold() {
        virtualTime("held").hold(true);
    }

    public void release() {
        if (mode instanceof VirtualTime virtual) {
            virtual.hold(false);
        }
    }

    /** Moves the clock one moment at a time, letting every thread finish with each. */
    public void advance(long nanos) {
        await("time to pass", () -> virtualTime("advanced").advance(nanos));
    }

    /** Lets other threads work until the condition holds. */
    public void awaitCondition(String what, BooleanSupplier condition) {
        await(what, () -> mode.awaitCondition(condition));
    }

    /** Lets other threads work until this many are in {@link #sleepUntil}. */
    public void awaitSleepers(int count) {
        await(count + " sleeping threads", () -> mode.awaitSleepers(count));
    }

    private static void await(String what, Waiting waiting) {
        try {
            waiting.run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for " + what, e);
        }
    }

    private VirtualTime virtualTime(String action) {
        if (mode instanceof VirtualTime virtual) {
            return virtual;
        }
        throw new IllegalStateException("a fabric in real time cannot have its clock " + action);
    }

    private void catchUp() {
        if (timeline.isRealTime() && lock.getHoldCount() == 1) {
            var _ = timeline.catchUp();
        }
    }

    private void leave() {
        try {
            if (lock.getHoldCount() == 1) {
                mode.changed();
            }
        } finally {
            lock.unlock();
        }
    }
}
