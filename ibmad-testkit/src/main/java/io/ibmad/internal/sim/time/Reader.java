package io.ibmad.internal.sim.time;

import io.ibmad.transport.Timekeeper;
import java.time.Duration;

/** The receiving side of a transport, as the {@link Scheduler} sees it. */
public abstract class Reader extends Party {
    boolean waiting;
    long deadline = Timekeeper.NEVER;

    protected Reader() {
        super(Duration.ofMillis(250));
    }

    /** Whether {@code receive} would return at once. */
    protected abstract boolean isReady();

    /** Whether something is on its way here, so that moving the clock leads to a delivery. */
    protected abstract boolean isExpecting();
}
