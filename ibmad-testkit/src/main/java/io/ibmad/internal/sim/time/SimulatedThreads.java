package io.ibmad.internal.sim.time;

import io.ibmad.internal.sim.time.Party.Wait;
import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** The library's threads in virtual time: each start, wait and wake goes through the {@link Conductor}. */
final class SimulatedThreads implements Threads {
    private final Scheduler scheduler;
    private final Conductor conductor;
    private final Parties parties;

    SimulatedThreads(Scheduler scheduler, Conductor conductor) {
        this.scheduler = scheduler;
        this.conductor = conductor;
        parties = conductor.parties;
    }

    @Override
    public Thread start(Role role, String name, Runnable work) {
        // The application's code gets a virtual thread, because such a thread counts as running from the moment that
        // a queue or a latch releases it. A platform thread seems to wait until the system has scheduled it.
        Role kind = role == Role.LISTENER ? Role.CALL : role;
        return scheduler.call(() -> {
            Party starter = parties.current();
            Thread thread = SYSTEM.start(kind, name, () -> run(work, role));
            if (role == Role.LISTENER) {
                thread.setUncaughtExceptionHandler(this::report);
            }
            Party task = parties.addTask(thread, role);
            task.foreground = role == Role.CALL && (starter.foreground || starter.role == Role.LISTENER);
            task.turn = role == Role.LISTENER ? Wait.WORK : null;
            return thread;
        });
    }

    /** A listener's failed assertion must fail the test. Its other failures are reported as on a real fabric. */
    private void report(Thread listener, Throwable thrown) {
        if (thrown instanceof AssertionError assertion) {
            scheduler.run(() -> conductor.fail(assertion));
        } else {
            listener.getThreadGroup().uncaughtException(listener, thrown);
        }
    }

    private void run(Runnable work, Role role) {
        scheduler.run(() -> conductor.awaitResumption(parties.current()));
        try {
            work.run();
        } catch (AssertionError e) {
            if (role != Role.LISTENER) {
                throw e;
            }
            // The handler for uncaught exceptions would run after the task's removal, when the test may have gone on.
            report(Thread.currentThread(), e);
        } finally {
            scheduler.run(() -> parties.removeTask(parties.current()));
        }
    }

    @Override
    public void park(long nanos) {
        park(Wait.CALL, nanos);
    }

    void park(Wait wait, long nanos) {
        scheduler.run(() -> {
            Party party = parties.current();
            if (!party.permit) {
                long deadline = nanos == Timekeeper.NEVER ? nanos : scheduler.nanos() + nanos;
                conductor.await(party, wait, wantsTime(party, wait), deadline);
            }
            party.permit = false;
        });
    }

    /** Background work gets time only to finish a turn, so that it never runs away with the clock. */
    private static boolean wantsTime(Party party, Wait wait) {
        return wait == Wait.WORK ? party.foreground && !party.timer : party.foreground || party.turn != null;
    }

    @Override
    public void idleUntil(BooleanSupplier hasWork) throws InterruptedException {
        scheduler.run(() -> parties.current().endTurn());
        while (!hasWork.getAsBoolean()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            park(Wait.WORK, Timekeeper.NEVER);
        }
        scheduler.run(() -> parties.current().turn = Wait.WORK);
    }

    @Override
    public void unpark(Thread thread) {
        scheduler.run(() -> {
            Party party = parties.of(thread);
            party.permit = true;
            if (party.wait == Wait.CALL || party.wait == Wait.FUTURE || party.wait == Wait.WORK) {
                parties.wake(party);
            }
        });
    }

    @Override
    public void interrupt(Thread thread) {
        scheduler.run(() -> {
            thread.interrupt();
            Party party = parties.find(thread);
            if (party != null) {
                parties.wake(party);
            }
        });
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // The yield only spares a core: no result depends on it.
    public void join(Thread thread) throws InterruptedException {
        scheduler.run(() -> {
            Party party = parties.current();
            Party task = parties.find(thread);
            if (task != null && !task.isGuest()) {
                task.joiners.add(party);
                while (task.equals(parties.find(thread)) && !party.thread.isInterrupted()) {
                    conductor.await(party, Wait.CALL, true);
                }
                task.joiners.remove(party);
            }
        });
        // The thread has only to exit. Thread.join would look like a wait for something else, and let time pass.
        while (thread.isAlive()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Thread.yield();
        }
    }

    @Override
    public <T> CompletableFuture<T> newFuture() {
        return new SimulatedFuture<>(this);
    }
}
