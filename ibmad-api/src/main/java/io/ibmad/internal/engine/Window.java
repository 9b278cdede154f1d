package io.ibmad.internal.engine;

import io.ibmad.transport.Timekeeper;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The fabric-wide slots for one kind of MAD. Queues take turns, one request each, which spreads a bulk job over all
 * its agents. Dead agents cannot hold the slots for long: an overdue request gives its slot up, and an agent that has
 * been silent waits behind those that answer.
 */
final class Window {
    private static final long LEAST_PATIENCE_NANOS = 20_000_000;
    private static final long PATIENCE_BEFORE_ANY_REPLY_NANOS = 100_000_000;
    private static final int PATIENCE_IN_ROUND_TRIPS = 8;
    private static final int LEAST_LIMIT = 2;

    /** While others wait, silent agents get one turn in this many periods of patience, so that no retry starves. */
    private static final int PERIODS_BETWEEN_SILENT_TURNS = 4;

    /**
     * The share of the line that {@link #skipAhead} passes over. Steps of the golden ratio visit all parts of a line
     * evenly, whatever its length.
     */
    private static final double GOLDEN_STEP = 0.382;

    /** The queues that have a request and room at their agent. Those of silent agents wait in a line of their own. */
    private final ArrayDeque<AgentQueue> living = new ArrayDeque<>();

    private final ArrayDeque<AgentQueue> silent = new ArrayDeque<>();

    /** The remote agent that answered last, which can be asked again to see whether the fabric still carries MADs. */
    @Nullable
    Target lastHeard;

    private final int maxLimit;
    private final boolean shrinksOnLoss;
    private int limit;
    private int taken;
    private int repliesSinceGrowth;
    private long shrunkAt;
    private @Nullable Exchange oldest;
    private @Nullable Exchange newest;

    private long usualRoundTrip = -1;
    private long newestAnswered;
    private long nextProbeAt;
    private long nextSilentTurnAt;

    Window(int limit, boolean shrinksOnLoss) {
        this.maxLimit = limit;
        this.limit = limit;
        this.shrinksOnLoss = shrinksOnLoss;
    }

    @SuppressWarnings("ReferenceEquality") // the two lines are told apart by identity
    void join(AgentQueue queue) {
        ArrayDeque<AgentQueue> line = queue.silentIn != null ? silent : living;
        if (queue.line != line) {
            queue.line = line;
            line.addLast(queue);
        }
    }

    /** Has a queue take the next turn. */
    void joinAtFront(AgentQueue queue) {
        queue.line = living;
        living.addFirst(queue);
    }

    /** The queue whose turn it is, or null if none may send now. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    AgentQueue nextTurn(long now) {
        while (taken < limit) {
            // A quarter of the slots stays free for living agents that have no request just now.
            boolean silentTurn =
                    !silent.isEmpty() && (living.isEmpty() ? taken < limit - limit / 4 : now >= nextSilentTurnAt);
            ArrayDeque<AgentQueue> line = silentTurn ? silent : living;
            AgentQueue queue = line.pollFirst();
            if (queue == null) {
                break;
            }
            if (silentTurn || silent.isEmpty()) {
                nextSilentTurnAt = now + PERIODS_BETWEEN_SILENT_TURNS * patience();
            }
            // A queue that changes lines leaves its old entry behind, which is skipped here.
            if (queue.line == line) {
                queue.line = null;
                return queue;
            }
        }
        return null;
    }

    void takeSlot(Exchange exchange) {
        taken++;
        exchange.counted = true;
        exchange.older = newest;
        if (newest == null) {
            oldest = exchange;
        } else {
            newest.newer = exchange;
        }
        newest = exchange;
    }

    void freeSlot(Exchange exchange) {
        if (!exchange.counted) {
            return;
        }
        taken--;
        exchange.counted = false;
        if (exchange.older == null) {
            oldest = exchange.newer;
        } else {
            exchange.older.newer = exchange.newer;
        }
        if (exchange.newer == null) {
            newest = exchange.older;
        } else {
            exchange.newer.older = exchange.older;
        }
        exchange.older = null;
        exchange.newer = null;
    }

    /**
     * Adjusts the limit and the usual round trip after a reply. Only an answered retry proves that the fabric dropped a
     * MAD, so only that shrinks the window. A dead agent answers no retry, and leaves the window as it is.
     */
    void observeReply(Exchange exchange, long now, long sequence) {
        newestAnswered = Math.max(newestAnswered, exchange.sequence);
        if (Canary.canAsk(exchange.request.target)) {
            lastHeard = exchange.request.target;
        }
        if (exchange.failedAttempts > 0) {
            // Drops from before the last shrinking say nothing about the smaller window.
            if (shrinksOnLoss && exchange.firstSequence > shrunkAt) {
                limit = Math.max(Math.min(LEAST_LIMIT, maxLimit), limit / 2);
                repliesSinceGrowth = 0;
                shrunkAt = sequence;
            }
            return;
        }
        if (!exchange.request.isTable()) {
            long roundTrip = Math.max(0, now - exchange.sentAt);
            usualRoundTrip = usualRoundTrip < 0 ? roundTrip : usualRoundTrip + (roundTrip - usualRoundTrip) / 8;
        }
        if (limit < maxLimit && ++repliesSinceGrowth >= limit) {
            limit++;
            repliesSinceGrowth = 0;
        }
    }

    /**
     * The time at which the oldest request must give its slot to a waiting queue. If later requests have been answered,
     * only its agent is at fault. If none has, the whole fabric may be stalled, so just one slot is freed in each
     * period of patience, until an answer shows otherwise.
     */
    long nextStraggler() {
        if (oldest == null || (living.isEmpty() && silent.isEmpty())) {
            return Timekeeper.NEVER;
        }
        long overdueAt = oldest.sentAt + patience();
        return oldest.sequence < newestAnswered ? overdueAt : Math.max(overdueAt, nextProbeAt);
    }

    /** Frees the slots of overdue requests. Returns true if it is not known whether the fabric is stalled. */
    boolean freeStragglers(long now) {
        boolean mayBeStalled = false;
        while (oldest != null && nextStraggler() <= now) {
            mayBeStalled = oldest.sequence >= newestAnswered;
            nextProbeAt = now + patience();
            freeSlot(oldest);
        }
        return mayBeStalled;
    }

    /**
     * Moves on to a distant part of the line. Neighbouring nodes tend to fail together, so after a silent agent the
     * next in line is the least likely to answer.
     */
    void skipAhead() {
        for (int i = (int) (living.size() * GOLDEN_STEP); i > 0; i--) {
            living.addLast(living.removeFirst());
        }
    }

    private long patience() {
        return usualRoundTrip < 0
                ? PATIENCE_BEFORE_ANY_REPLY_NANOS
                : Math.max(LEAST_PATIENCE_NANOS, PATIENCE_IN_ROUND_TRIPS * usualRoundTrip);
    }
}
