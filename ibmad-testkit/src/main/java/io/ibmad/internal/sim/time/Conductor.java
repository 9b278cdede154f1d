package io.ibmad.internal.sim.time;

import io.ibmad.internal.sim.time.Party.State;
import io.ibmad.internal.sim.time.Party.Wait;
import io.ibmad.transport.Timekeeper;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides who runs next, and when virtual time passes. It has no thread: each party that begins to wait conducts until
 * another may run.
 *
 * <ol>
 *   <li>Tasks run one at a time, in the order in which their waits ended, and only while every guest waits. So a test
 *       sees the same order of events on every run.
 *   <li>Time passes only when nobody can run, and somebody wants it to.
 *   <li>A guest's blocking call does not wait for other guests, which may be waiting for it in a way that the clock
 *       cannot see. A test that calls from several threads at once therefore has real races.
 * </ol>
 */
final class Conductor {
    /** A party's wait for a condition, which is checked whenever nobody can run. */
    private record Watch(Party party, BooleanSupplier condition, boolean movesHeldClock) {}

    final Parties parties;
    private final Timeline timeline;
    private final List<Inbox> inboxes;
    private final ReentrantLock lock;
    private final Poller poller;
    private final List<Watch> watches = new ArrayList<>();
    private boolean inEvent;

    /** What an event or a listener has thrown, until a thread that can report it takes it. */
    private @Nullable Throwable failure;

    boolean held;

    Conductor(Timeline timeline, List<Inbox> inboxes, ReentrantLock lock) {
        this.timeline = timeline;
        this.inboxes = inboxes;
        this.lock = lock;
        parties = new Parties(lock);
        poller = new Poller(lock, () -> !conduct(true) && hasWork());
    }

    /** Waits until the party is woken or interrupted, and its turn has come. It keeps the interrupt status. */
    void await(Party party, Wait wait, boolean wantsTime) {
        if (inEvent) {
            throw new IllegalStateException("code that runs inside the simulated fabric cannot wait for it");
        }
        if (!party.thread.isInterrupted()) {
            parties.beginWait(party, wait, wantsTime);
            conduct();
            awaitResumption(party);
        }
    }

    /** Waits as {@link #await} does, but at most until the deadline. */
    void await(Party party, Wait wait, boolean wantsTime, long deadline) {
        if (deadline == Timekeeper.NEVER) {
            await(party, wait, wantsTime);
            return;
        }
        Timeline.Event alarm = timeline.at(deadline, () -> parties.wake(party));
        try {
            await(party, wait, wantsTime);
        } finally {
            timeline.cancel(alarm);
        }
    }

    /** Lets the others run until the condition holds while none of them can. */
    void watch(BooleanSupplier condition, boolean wantsTime, boolean movesHeldClock) throws InterruptedException {
        Watch watch = new Watch(parties.current(), condition, movesHeldClock);
        watches.add(watch);
        try {
            await(watch.party, Wait.CONDITION, wantsTime);
        } finally {
            watches.remove(watch);
        }
        throwFailure();
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    void awaitResumption(Party party) {
        boolean interrupted = false;
        while (party.state != State.RESUMED) {
            try {
                party.resumed.await();
            } catch (InterruptedException e) {
                interrupted = true;
                parties.wake(party);
                conduct();
            }
        }
        party.state = State.RUNNING;
        if (interrupted) {
            party.thread.interrupt();
        }
    }

    /** Keeps a failure for the test, unless an earlier one still waits. */
    void fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
    }

    /** Throws what an event has thrown, unless a test watches and will hear of it. */
    void throwUnwatchedFailure() {
        if (watches.isEmpty()) {
            throwFailure();
        }
    }

    private void throwFailure() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            if (thrown instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) thrown;
        }
    }

    /** Does all that can be done now. */
    void conduct() {
        if (!conduct(false)) {
            poller.start();
        }
    }

    /** Returns true when nothing is left to do, and false when a running party holds the rest up. */
    private boolean conduct(boolean closely) {
        while (!parties.anyRunsAlone(closely) && (anyGuestIsBlocked() || !parties.anyGuestRuns(closely))) {
            wakeReceivers();
            if (parties.anyIsReady()) {
                parties.resumeNext();
            } else if (lock.hasQueuedThreads() || parties.anyBackgroundTaskIsAway()) {
                // A thread that waits for the lock may still change the present, so time must not pass before it has.
                return false;
            } else if (timeline.nextEvent() <= timeline.now()) {
                moveTo(timeline.now());
            } else if (!wakeWatcher()) {
                long next = nextMoment();
                if (next == Timekeeper.NEVER || !isTimeWanted()) {
                    return true;
                }
                moveTo(next);
            }
        }
        return false;
    }

    private boolean hasWork() {
        return parties.anyIsReady()
                || !watches.isEmpty()
                || inboxes.stream().anyMatch(inbox -> inbox.isDue(timeline.now()))
                || (isTimeWanted() && nextMoment() != Timekeeper.NEVER);
    }

    /** Whether a guest is in a blocking call. While a test watches, even such a call waits for the other guests. */
    private boolean anyGuestIsBlocked() {
        if (!watches.isEmpty()) {
            return false;
        }
        boolean blocked = parties.anyGuestIsInACall();
        for (Inbox inbox : inboxes) {
            Party waiter = inbox.waiter();
            blocked |= waiter != null && waiter.isGuest() && (inbox.hasCall() || inbox.isReady());
        }
        return blocked;
    }

    private void wakeReceivers() {
        for (Inbox inbox : inboxes) {
            Party waiter = inbox.waiter();
            if (waiter != null && (inbox.isDue(timeline.now()) || (failure != null && watches.isEmpty()))) {
                parties.wake(waiter);
            }
        }
    }

    private boolean wakeWatcher() {
        for (Watch watch : watches) {
            if (watch.party.state == State.WAITING && (failure != null || watch.condition.getAsBoolean())) {
                parties.wake(watch.party);
                return true;
            }
        }
        return false;
    }

    private boolean isTimeWanted() {
        if (held) {
            return watches.stream().anyMatch(Watch::movesHeldClock);
        }
        if (parties.anyWantsTime()) {
            return true;
        }
        for (Inbox inbox : inboxes) {
            Party waiter = inbox.waiter();
            if (waiter != null && (inbox.expectsRequest() || (waiter.foreground && inbox.hasCall()))) {
                return true;
            }
        }
        return false;
    }

    long nextMoment() {
        long next = timeline.nextEvent();
        for (Inbox inbox : inboxes) {
            if (inbox.waiter() != null) {
                next = Math.min(next, inbox.deadline);
            }
        }
        return next;
    }

    private void moveTo(long time) {
        inEvent = true;
        try {
            timeline.moveTo(time);
        } catch (RuntimeException | Error e) {
            fail(e);
        } finally {
            inEvent = false;
        }
    }
}
