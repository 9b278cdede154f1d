package io.ibmad.internal.engine;

import io.ibmad.transport.Timekeeper;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/**
 * Says which thread may receive from the transport. That is nearly always the reader. But waking the reader, which then
 * wakes the caller, adds a tenth to a call of one MAD. So whenever the work runs out, the reader leaves the turn free for
 * a moment, and a caller that comes straight back receives its own reply.
 */
final class ReceivingTurn {
    private static final long FREE_NANOS = 5_000_000;

    private final Timekeeper clock;
    private final AtomicReference<Holder> holder = new AtomicReference<>(Holder.READER);
    private volatile long freeSince;

    private enum Holder {
        READER,
        CALLER,
        NOBODY
    }

    ReceivingTurn(Timekeeper clock) {
        this.clock = clock;
    }

    /** Leaves the turn free. A simulated clock gains nothing by that, and its time would pass while the reader waits. */
    boolean release() {
        if (!clock.equals(Timekeeper.SYSTEM)) {
            return false;
        }
        freeSince = clock.nanos();
        holder.set(Holder.NOBODY);
        return true;
    }

    /** Takes a free turn for the calling thread, and tells whether there was one. */
    boolean tryTake() {
        return holder.compareAndSet(Holder.NOBODY, Holder.CALLER);
    }

    /** Ends a caller's turn while there is still work. */
    void passTo(Thread reader) {
        holder.set(Holder.READER);
        clock.threads().unpark(reader);
    }

    /** Parks the reader until it is given the turn, or nobody has wanted it for a while. */
    void awaitAsReader(BooleanSupplier isStopped) {
        while (holder.get() != Holder.READER && !isStopped.getAsBoolean()) {
            clock.threads().park(FREE_NANOS);
            if (clock.nanos() - freeSince >= FREE_NANOS) {
                holder.compareAndSet(Holder.NOBODY, Holder.READER);
            }
        }
    }
}
