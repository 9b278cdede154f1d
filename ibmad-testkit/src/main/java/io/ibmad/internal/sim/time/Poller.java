package io.ibmad.internal.sim.time;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;

/**
 * Looks again at a simulation that a running thread holds up, since a thread that begins to wait for something else,
 * or ends, does not tell the clock. How often it looks decides how soon that is noticed, and never what happens then.
 */
final class Poller {
    private static final long SHORTEST_PAUSE_MICROS = 500;
    private static final long LONGEST_PAUSE_MICROS = 8_000;

    /** All simulations share one thread, which ends when none needs it. */
    private static final ScheduledThreadPoolExecutor THREAD = new ScheduledThreadPoolExecutor(
            1,
            Thread.ofPlatform()
                    .name("simulated clock")
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .factory());

    static {
        THREAD.setKeepAliveTime(1, TimeUnit.SECONDS);
        THREAD.allowCoreThreadTimeOut(true);
    }

    private final Lock lock;
    private final BooleanSupplier look;
    private boolean polling;

    /** {@code look} runs under the lock, and returns whether another is needed. */
    Poller(Lock lock, BooleanSupplier look) {
        this.lock = lock;
        this.look = look;
    }

    /** Does nothing while it is polling already. */
    void start() {
        if (!polling) {
            polling = true;
            lookAfter(SHORTEST_PAUSE_MICROS);
        }
    }

    private void lookAfter(long micros) {
        var _ = THREAD.schedule(() -> look(micros), micros, TimeUnit.MICROSECONDS);
    }

    private void look(long lastPause) {
        lock.lock();
        try {
            polling = look.getAsBoolean();
            if (polling) {
                lookAfter(Math.min(2 * lastPause, LONGEST_PAUSE_MICROS));
            }
        } finally {
            lock.unlock();
        }
    }
}
