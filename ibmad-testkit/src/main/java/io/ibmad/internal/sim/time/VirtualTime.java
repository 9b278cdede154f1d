package io.ibmad.internal.sim.time;

import io.ibmad.internal.sim.time.Party.State;
import io.ibmad.internal.sim.time.Party.Wait;
import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** Time that passes only while threads wait for it. This says which waits want it; the {@link Conductor} moves it. */
final class VirtualTime implements TimeMode {
    /** One turn of a timer or a listener. */
    private record Turn(Party party, long number) {}

    private final Timeline timeline;
    private final List<Inbox> inboxes;
    private final Conductor conductor;
    private final Parties parties;
    private final Threads threads;

    VirtualTime(Scheduler scheduler, List<Inbox> inboxes, ReentrantLock lock) {
        this.inboxes = inboxes;
        timeline = scheduler.timeline();
        conductor = new Conductor(timeline, inboxes, lock);
        parties = conductor.parties;
        threads = new SimulatedThreads(scheduler, conductor);
        // The thread that builds a fabric is the test's, and nothing may happen behind its back.
        var _ = parties.current();
    }

    @Override
    public Threads threads() {
        return threads;
    }

    @Override
    public void changed() {
        conductor.conduct();
    }

    @Override
    public void sleepUntil(long deadline) throws InterruptedException {
        Party party = parties.current();
        party.endTurn();
        while (timeline.now() < deadline) {
            conductor.await(party, Wait.SLEEP, party.foreground && !party.timer, deadline);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        party.turn = Wait.SLEEP;
    }

    @Override
    public void awaitDelivery(Inbox inbox, long deadline) {
        Party party = parties.current();
        var _ = timeline.catchUp();
        if (!inbox.isReady() && timeline.now() < deadline) {
            inbox.receiver = party;
            inbox.deadline = deadline;
            try {
                conductor.await(party, Wait.DELIVERY, false);
            } finally {
                inbox.receiver = null;
            }
        }
        conductor.throwUnwatchedFailure();
        if (inbox.hasRequest()) {
            parties.beginAnswer(party);
        }
    }

    @Override
    public void release(Inbox inbox) {
        if (inbox.receiver != null) {
            parties.wake(inbox.receiver);
        }
    }

    @Override
    public void awaitCondition(BooleanSupplier condition) throws InterruptedException {
        conductor.watch(condition, false, false);
    }

    @Override
    public void awaitSleepers(int count) throws InterruptedException {
        awaitCondition(() -> parties.all().stream()
                        .filter(party -> party.waitsFor(Wait.SLEEP))
                        .count()
                >= count);
        for (Party party : parties.all()) {
            if (party.waitsFor(Wait.SLEEP) || party.waitsFor(Wait.WORK)) {
                party.timer = true;
                parties.setWantsTime(party, false);
            }
        }
    }

    void hold(boolean held) {
        conductor.held = held;
    }

    void advance(long nanos) throws InterruptedException {
        long target = Math.addExact(timeline.now(), nanos);
        Timeline.Event stop = timeline.at(target, () -> {});
        try {
            conductor.watch(() -> timeline.now() >= target, true, true);
        } finally {
            timeline.cancel(stop);
        }
        // Listeners come second, since it is often the end of a timer's turn that calls them.
        finishTurns(Wait.SLEEP);
        finishTurns(Wait.WORK);
    }

    /** Lets time run on for the turns that are under way. It waits for no later turn, or it might never end. */
    private void finishTurns(Wait kind) throws InterruptedException {
        List<Turn> turns = parties.all().stream()
                .filter(party -> party.turn == kind && isInACall(party))
                .map(party -> new Turn(party, party.turnsTaken))
                .toList();
        if (!turns.isEmpty()) {
            conductor.watch(() -> cannotPass() || turns.stream().noneMatch(this::isUnderWay), true, false);
        }
    }

    private boolean cannotPass() {
        return conductor.held || conductor.nextMoment() == Timekeeper.NEVER;
    }

    private boolean isUnderWay(Turn turn) {
        return turn.party.turnsTaken == turn.number && isInACall(turn.party);
    }

    private boolean isInACall(Party party) {
        return party.state == State.WAITING
                && switch (party.wait) {
                    case CALL, FUTURE -> true;
                    case DELIVERY ->
                        inboxes.stream().anyMatch(inbox -> party.equals(inbox.receiver) && inbox.hasCall());
                    case START, SLEEP, WORK, CONDITION -> false;
                };
    }
}
