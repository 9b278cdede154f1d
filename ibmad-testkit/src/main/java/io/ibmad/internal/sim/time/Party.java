package io.ibmad.internal.sim.time;

import io.ibmad.transport.Threads.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/**
 * A thread that the virtual clock knows: a task, which the clock started, or a guest, which is one of the application's
 * own threads that has used the clock.
 */
final class Party {
    enum State {
        RUNNING,
        WAITING,
        /** Its wait is over, and it is in the queue to run. */
        READY,
        /** It may run, but the system has not scheduled it yet. */
        RESUMED
    }

    /** What a party waits for. */
    enum Wait {
        START,
        CALL,
        FUTURE,
        DELIVERY,
        /** Its next turn as a timer. */
        SLEEP,
        /** Its next turn as a listener. */
        WORK,
        /** A condition that a test has named, such as the end of {@code advance}. */
        CONDITION
    }

    final Thread thread;
    final Condition resumed;

    /** Null for a guest. */
    final @Nullable Role role;

    /** The parties that wait for this task to end. */
    final List<Party> joiners = new ArrayList<>();

    State state = State.RUNNING;
    Wait wait = Wait.START;

    /** Whether it was unparked while it was not parked. */
    boolean permit;

    /** Whether it is the application's thread, or makes a call on the application's behalf. */
    boolean foreground;

    /** Whether {@code awaitSleepers} has found it asleep. Its sleeps are then the test's to end. */
    boolean timer;

    /** Whether it has taken a request from a transport, and not waited since. */
    boolean answering;

    /** Whether the last look found it waiting for something that the clock does not know. */
    boolean away;

    /** Whether its present wait makes time pass. */
    boolean wantsTime;

    /** The wait, {@code SLEEP} or {@code WORK}, after which the turn that it is taking began. */
    @Nullable
    Wait turn;

    long turnsTaken;

    Party(Thread thread, @Nullable Role role, Condition resumed) {
        this.thread = thread;
        this.role = role;
        this.resumed = resumed;
        foreground = role == null;
    }

    boolean isGuest() {
        return role == null;
    }

    /** Whether nothing else may run beside it, not even for another guest's blocking call. */
    boolean runsAlone() {
        return role != null || timer || answering;
    }

    boolean waitsFor(Wait what) {
        return state == State.WAITING && wait == what;
    }

    void endTurn() {
        turn = null;
        turnsTaken++;
    }
}
