package io.ibmad.internal.sim.time;

import io.ibmad.transport.Timekeeper;
import org.jspecify.annotations.Nullable;

/** The receiving side of a transport, as the {@link Scheduler} sees it. */
public abstract class Inbox {
    /** Who is in {@code receive}, and until when. */
    @Nullable
    Party receiver;

    long deadline = Timekeeper.NEVER;

    protected Inbox() {}

    /** Whether {@code receive} would return at once. */
    protected abstract boolean isReady();

    /** Whether a request that was sent from here still waits for its response or its timeout. */
    protected abstract boolean expectsResponse();

    /** Whether another port's request, such as the report of a trap, may be on its way here. */
    protected boolean expectsRequest() {
        return false;
    }

    /** Whether the next delivery is another port's request. */
    protected boolean hasRequest() {
        return false;
    }

    /** The receiver, unless it has been resumed and is only about to leave. */
    final @Nullable Party waiter() {
        return receiver == null || receiver.state == Party.State.RESUMED ? null : receiver;
    }

    final boolean isDue(long now) {
        return waiter() != null && (isReady() || deadline <= now);
    }

    /** Whether its waiter waits for something that time will bring. */
    final boolean hasCall() {
        return deadline != Timekeeper.NEVER || expectsResponse();
    }
}
