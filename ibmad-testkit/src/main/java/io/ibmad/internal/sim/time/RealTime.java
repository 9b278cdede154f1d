package io.ibmad.internal.sim.time;

import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;

/** The system's time. Threads run freely, and whichever of them wakes brings the fabric up to the present. */
final class RealTime implements Pace {
    private final Timeline timeline;
    private final Condition forReaders;
    private final Condition forTests;
    private final Condition never;
    private int sleepers;

    RealTime(Timeline timeline, Lock lock) {
        this.timeline = timeline;
        forReaders = lock.newCondition();
        forTests = lock.newCondition();
        never = lock.newCondition();
    }

    @Override
    public Threads threads() {
        return Threads.SYSTEM;
    }

    @Override
    public void changed() {
        forReaders.signalAll();
        forTests.signalAll();
    }

    @Override
    public void sleepUntil(long deadline) throws InterruptedException {
        sleepers++;
        forTests.signalAll();
        try {
            while (timeline.now() < deadline) {
                await(never, deadline);
            }
        } finally {
            sleepers--;
        }
    }

    @Override
    public void awaitDelivery(Reader reader, long deadline) {
        try {
            while (!reader.isReady() && timeline.now() < deadline) {
                await(forReaders, Math.min(timeline.nextEvent(), deadline));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void awaitCondition(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            await(forTests, Timekeeper.NEVER);
        }
    }

    @Override
    public void awaitSleepers(int count) throws InterruptedException {
        awaitCondition(() -> sleepers >= count);
    }

    @SuppressWarnings("WaitNotInLoop") // its callers loop
    private void await(Condition condition, long moment) throws InterruptedException {
        var _ = condition.awaitNanos(moment - timeline.reading());
        if (timeline.catchUp()) {
            changed();
        }
    }
}
