package io.ibmad.internal.sim.time;

import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;

/** The system's time. Threads run freely, and whichever of them wakes brings the fabric up to the present. */
final class RealTime implements TimeMode {
    private final Timeline timeline;
    private final Lock lock;
    private final List<Receiver> receivers = new ArrayList<>();
    private final Condition forTests;
    private final Condition never;
    private int sleepers;

    /** A thread that waits for a delivery, and the moment at which it will wake by itself. */
    private record Receiver(Inbox inbox, long alarm, Condition woken) {}

    RealTime(Timeline timeline, Lock lock) {
        this.timeline = timeline;
        this.lock = lock;
        forTests = lock.newCondition();
        never = lock.newCondition();
    }

    @Override
    public Threads threads() {
        return Threads.SYSTEM;
    }

    /** Waking a thread costs more than answering a MAD, so a receiver is woken only if its own alarm would be too late. */
    @Override
    public void changed() {
        for (Receiver receiver : receivers) {
            if (receiver.alarm > timeline.now()
                    && (receiver.inbox.isReady() || timeline.nextEvent() < receiver.alarm)) {
                receiver.woken.signal();
            }
        }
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
    public void awaitDelivery(Inbox inbox, long deadline) {
        try {
            while (!inbox.isReady() && timeline.now() < deadline) {
                Receiver receiver = new Receiver(inbox, Math.min(timeline.nextEvent(), deadline), lock.newCondition());
                receivers.add(receiver);
                try {
                    await(receiver.woken, receiver.alarm);
                } finally {
                    receivers.remove(receiver);
                }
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
