package io.ibmad.internal.sim.time;

import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins real threads to simulated time. A simulation has no thread of its own: whoever waits for it moves its clock,
 * once every other party has reacted to what happened so far.
 *
 * <p>One lock guards the whole simulation. {@link #call} and {@link #run} take it, and all else runs inside them.
 */
public final class Scheduler implements Timekeeper {
    private static final long POLL_NANOS = 1_000_000;
    private static final long LONG_JUMP_NANOS = 10_000_000;
    private static final Duration SLEEPER_PATIENCE = Duration.ofSeconds(2);
    private static final Duration RESPONDER_PATIENCE = Duration.ofMillis(500);
    private static final Duration TEST_PATIENCE = Duration.ofSeconds(30);

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition forReaders = lock.newCondition();
    private final Condition forTests = lock.newCondition();
    private final Timeline timeline;
    private final List<Reader> readers = new ArrayList<>();
    private final List<Party> responders = new ArrayList<>();
    private final Map<Thread, Party> awakened = new HashMap<>();
    private int sleepers;
    private boolean held;
    private @Nullable Thread lastSender;
    private long lastSend = System.nanoTime();

    public Scheduler(boolean realTime) {
        timeline = new Timeline(realTime);
    }

    /** Virtual time from the given moment. */
    public Scheduler(Instant start) {
        timeline = new Timeline(false, start);
    }

    public Timeline timeline() {
        return timeline;
    }

    public <T> T call(Supplier<T> work) {
        lock.lock();
        try {
            if (timeline.isRealTime() && lock.getHoldCount() == 1) {
                timeline.catchUp();
            }
            return work.get();
        } finally {
            forReaders.signalAll();
            lock.unlock();
        }
    }

    public void run(Runnable work) {
        var _ = call(() -> {
            work.run();
            return true;
        });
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
    public void sleepUntil(long deadline) throws InterruptedException {
        Thread thread = Thread.currentThread();
        Condition alarm = lock.newCondition();
        lock.lockInterruptibly();
        try {
            if (deadline <= nanos()) {
                return;
            }
            awakened.keySet().removeIf(other -> other.equals(thread) || !other.isAlive());
            readers.forEach(reader -> reader.comeBack(thread));
            sleepers++;
            Timeline.Event event = timeline.at(deadline, () -> {
                sleepers--;
                awakened.computeIfAbsent(thread, _ -> new Party(SLEEPER_PATIENCE))
                        .leave(thread);
                alarm.signal();
            });
            forTests.signalAll();
            try {
                while (timeline.now() < deadline) {
                    await(alarm, deadline);
                }
            } finally {
                if (timeline.now() < deadline) {
                    sleepers--;
                    timeline.cancel(event);
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** How many threads are in {@link #sleepUntil}. */
    public int sleepers() {
        return sleepers;
    }

    public void hold(boolean held) {
        if (timeline.isRealTime()) {
            throw new IllegalStateException("a fabric in real time cannot have its clock held");
        }
        this.held = held;
    }

    public void add(Reader reader) {
        readers.add(reader);
    }

    public void remove(Reader reader) {
        readers.remove(reader);
    }

    public void noteSend() {
        lastSender = Thread.currentThread();
        lastSend = System.nanoTime();
    }

    /** Keeps the clock from jumping while code outside answers a request, until the returned action is run. */
    public Runnable awaitResponder() {
        Party responder = new Party(RESPONDER_PATIENCE);
        responder.leave(null);
        responders.add(responder);
        return responder::comeBack;
    }

    /** Waits until the reader is ready, the deadline has passed or the thread is interrupted. */
    public void awaitDelivery(Reader reader, long deadline) {
        reader.comeBack();
        reader.waiting = true;
        reader.deadline = deadline;
        try {
            timeline.catchUp();
            boolean announced = false;
            while (!reader.isReady() && timeline.now() < deadline) {
                long next = Math.min(nextMoment(), deadline);
                boolean moves = !timeline.isRealTime() && !held && (deadline != NEVER || reader.isExpecting());
                if (moves && !othersAreReacting() && !senderIsBusy(next)) {
                    moveTo(next);
                    continue;
                }
                if (!announced) {
                    // Once only, or two idle readers would wake each other for ever.
                    announced = true;
                    forReaders.signalAll();
                }
                forTests.signalAll();
                if (moves) {
                    var _ = forReaders.awaitNanos(POLL_NANOS);
                } else {
                    await(forReaders, next);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            reader.waiting = false;
            reader.leave(Thread.currentThread());
        }
    }

    /** Moves the clock one moment at a time, letting readers and sleepers finish with each. */
    public void advance(long nanos) {
        if (timeline.isRealTime()) {
            throw new IllegalStateException("a fabric in real time cannot have its clock advanced");
        }
        long target = Math.addExact(timeline.now(), nanos);
        do {
            awaitCondition("the fabric's users to come to rest", this::isAtRest);
            moveTo(Math.min(nextMoment(), target));
        } while (timeline.now() < target);
        awaitCondition("the fabric's users to come to rest", this::isAtRest);
    }

    /** Lets other threads work until the condition holds. */
    public void awaitCondition(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        try {
            while (!condition.getAsBoolean()) {
                if (System.nanoTime() - start > TEST_PATIENCE.toNanos()) {
                    throw new IllegalStateException("waited " + TEST_PATIENCE.toSeconds() + " s in vain for " + what);
                }
                var _ = forTests.awaitNanos(POLL_NANOS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for " + what, e);
        }
    }

    private void moveTo(long time) {
        timeline.moveTo(time);
        forReaders.signalAll();
    }

    /** Waits for a signal; in real time, at most until the given moment. */
    @SuppressWarnings("WaitNotInLoop") // its callers loop
    private void await(Condition condition, long moment) throws InterruptedException {
        if (timeline.isRealTime()) {
            var _ = condition.awaitNanos(moment - nanos());
            timeline.catchUp();
        } else {
            condition.await();
        }
    }

    private long nextMoment() {
        long next = timeline.nextEvent();
        for (Reader reader : readers) {
            if (reader.waiting && reader.deadline > timeline.now()) {
                next = Math.min(next, reader.deadline);
            }
        }
        return next;
    }

    private boolean othersAreReacting() {
        for (Reader reader : readers) {
            if (reader.waiting ? reader.isReady() || reader.deadline <= timeline.now() : reader.isBusy()) {
                return true;
            }
        }
        responders.removeIf(responder -> !responder.isBusy());
        return !responders.isEmpty();
    }

    /** A thread that is still filling its window must not see its first request time out between two sends. */
    private boolean senderIsBusy(long next) {
        return next - timeline.now() >= LONG_JUMP_NANOS
                && !Thread.currentThread().equals(lastSender)
                && System.nanoTime() - lastSend < POLL_NANOS;
    }

    private boolean isAtRest() {
        if (othersAreReacting()) {
            return false;
        }
        // On a held clock, a sleeper that woke and asked the fabric something gets its answer only from us.
        if (held && readers.stream().anyMatch(Reader::isExpecting)) {
            return true;
        }
        return awakened.values().stream().noneMatch(sleeper -> sleeper.isBusy(lastSend));
    }
}
