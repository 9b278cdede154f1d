package io.ibmad.internal.sim.time;

import io.ibmad.internal.sim.time.Party.State;
import io.ibmad.internal.sim.time.Party.Wait;
import io.ibmad.transport.Threads.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The threads that a virtual clock knows: which of them run, which wait, and which are next. */
final class Parties {
    private final ReentrantLock lock;
    private final ThreadActivity activity;
    private final Map<Thread, Party> byThread = new LinkedHashMap<>();
    private final List<Party> runningAlone = new ArrayList<>();
    private final Set<Party> runningGuests = new LinkedHashSet<>();
    private final Queue<Party> ready = new ArrayDeque<>();
    private int guestsInCalls;
    private int wantingTime;

    Parties(ReentrantLock lock) {
        this.lock = lock;
        activity = new ThreadActivity(lock);
    }

    Collection<Party> all() {
        return byThread.values();
    }

    @Nullable
    Party find(Thread thread) {
        return byThread.get(thread);
    }

    /** The thread's party. A thread that is new to the clock becomes a guest. */
    Party of(Thread thread) {
        Party party = byThread.get(thread);
        if (party == null) {
            party = new Party(thread, null, lock.newCondition());
            byThread.put(thread, party);
            runningGuests.add(party);
        }
        return party;
    }

    Party current() {
        return of(Thread.currentThread());
    }

    /** Adds a task, at the end of the queue to run. */
    Party addTask(Thread thread, Role role) {
        Party task = new Party(thread, role, lock.newCondition());
        byThread.put(thread, task);
        task.state = State.WAITING;
        wake(task);
        return task;
    }

    void removeTask(Party task) {
        byThread.remove(task.thread);
        runningAlone.remove(task);
        task.joiners.forEach(this::wake);
    }

    void beginWait(Party party, Wait wait, boolean wantsTime) {
        if (!runningAlone.remove(party)) {
            runningGuests.remove(party);
        }
        party.state = State.WAITING;
        party.wait = wait;
        party.answering = false;
        party.away = false;
        guestsInCalls += party.isGuest() && wait == Wait.CALL ? 1 : 0;
        setWantsTime(party, wantsTime);
    }

    void setWantsTime(Party party, boolean wantsTime) {
        wantingTime += (wantsTime ? 1 : 0) - (party.wantsTime ? 1 : 0);
        party.wantsTime = wantsTime;
    }

    /** Holds everything else up until this running party next waits. */
    void beginAnswer(Party party) {
        party.answering = true;
        if (runningGuests.remove(party)) {
            runningAlone.add(party);
        }
    }

    /** Puts a party that waits at the end of the queue to run. */
    void wake(Party party) {
        if (party.state == State.WAITING) {
            party.state = State.READY;
            setWantsTime(party, false);
            ready.add(party);
        }
    }

    boolean anyIsReady() {
        return !ready.isEmpty();
    }

    void resumeNext() {
        Party party = ready.remove();
        party.state = State.RESUMED;
        guestsInCalls -= party.isGuest() && party.wait == Wait.CALL ? 1 : 0;
        (party.runsAlone() ? runningAlone : runningGuests).add(party);
        party.resumed.signal();
    }

    boolean anyWantsTime() {
        return wantingTime > 0;
    }

    boolean anyGuestIsInACall() {
        return guestsInCalls > 0;
    }

    /** See {@link ThreadActivity#isAtWork} for {@code closely}. */
    boolean anyRunsAlone(boolean closely) {
        return anyIsAtWork(runningAlone, closely);
    }

    /** A background task that waits for something else, as in a wrapped transport, lets others run but keeps time still. */
    boolean anyBackgroundTaskIsAway() {
        for (Party party : runningAlone) {
            if (party.role == Role.BACKGROUND) {
                return true;
            }
        }
        return false;
    }

    boolean anyGuestRuns(boolean closely) {
        return anyIsAtWork(runningGuests, closely);
    }

    private boolean anyIsAtWork(Collection<Party> running, boolean closely) {
        for (Iterator<Party> each = running.iterator(); each.hasNext(); ) {
            Party party = each.next();
            if (party.thread.equals(Thread.currentThread()) || activity.isAtWork(party, closely)) {
                return true;
            }
            if (!party.thread.isAlive()) {
                each.remove();
                byThread.remove(party.thread);
            }
        }
        return false;
    }
}
