package io.ibmad.internal.sim.time;

import io.ibmad.internal.sim.time.Party.Wait;
import io.ibmad.transport.Timekeeper;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A future that is waited for on the virtual clock, so that time stops at the moment when it completes. */
final class SimulatedFuture<T> extends CompletableFuture<T> {
    private final SimulatedThreads threads;

    SimulatedFuture(SimulatedThreads threads) {
        this.threads = threads;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new SimulatedFuture<>(threads);
    }

    @Override
    public T join() {
        boolean interrupted = false;
        while (!isDone()) {
            interrupted |= !await(this);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        if (!await(this)) {
            throw new InterruptedException();
        }
        return super.get();
    }

    /** The timeout is in real time, as for any future: tests use it to guard against hanging. */
    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!await(handle((_, _) -> true).completeOnTimeout(false, timeout, unit))) {
            throw new InterruptedException();
        }
        return super.get(0, unit);
    }

    /** Returns false, with the interrupt status cleared, if it was interrupted first. */
    private boolean await(CompletableFuture<?> future) {
        if (!future.isDone()) {
            Thread waiter = Thread.currentThread();
            var _ = future.whenComplete((_, _) -> threads.unpark(waiter));
        }
        while (!future.isDone()) {
            if (Thread.interrupted()) {
                return false;
            }
            threads.park(Wait.FUTURE, Timekeeper.NEVER);
        }
        return true;
    }
}
