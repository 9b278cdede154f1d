package io.ibmad.internal.sim.time;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Code outside the simulation that is reacting to something. Virtual time waits for it, since its work takes none of
 * that time; but only so long, since it may never come back.
 */
public class Party {
    private final long patience;
    private @Nullable Thread thread;
    private long busySince;
    private boolean busy;

    Party(Duration patience) {
        this.patience = patience.toNanos();
    }

    /** Starts waiting for the given thread, or for any if it is null. */
    final void leave(@Nullable Thread worker) {
        thread = worker;
        busy = true;
        busySince = System.nanoTime();
    }

    final void comeBack() {
        busy = false;
    }

    /** Stops waiting if this is the thread that it waits for. */
    final void comeBack(Thread worker) {
        busy &= !worker.equals(thread);
    }

    final boolean isBusy() {
        return isBusy(busySince);
    }

    /** Whether it is worth waiting for, counting its patience from {@code signOfLife} if that is later. */
    final boolean isBusy(long signOfLife) {
        if (busy) {
            long now = System.nanoTime();
            busy = Math.min(now - busySince, now - signOfLife) < patience && (thread == null || thread.isAlive());
        }
        return busy && !Thread.currentThread().equals(thread);
    }
}
