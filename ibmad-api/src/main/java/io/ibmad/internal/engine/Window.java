package io.ibmad.internal.engine;

import io.ibmad.transport.Timekeeper;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The fabric-wide places for one kind of MAD. Lanes take turns, one request each, which spreads a bulk job over all
 * its agents. Dead agents cannot hold the places for long: an overdue request gives its place up, and an agent that has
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

    /** The lanes that have a request and room at their agent. Those of silent agents wait in a line of their own. */
    private final ArrayDeque<Lane> living = new ArrayDeque<>();

    private final ArrayDeque<Lane> silent = new ArrayDeque<>();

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
    void join(Lane lane) {
        ArrayDeque<Lane> line = lane.silentIn != null ? silent : living;
        if (lane.line != line) {
            lane.line = line;
            line.addLast(lane);
        }
    }

    /** Has a lane take the next turn. */
    void joinAtFront(Lane lane) {
        lane.line = living;
        living.addFirst(lane);
    }

    /** The lane whose turn it is, or null if none may send now. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Lane nextTurn(long now) {
        while (taken < limit) {
            // A quarter of the places stays free for living agents that have no request just now.
            boolean silentTurn =
                    !silent.isEmpty() && (living.isEmpty() ? taken < limit - limit / 4 : now >= nextSilentTurnAt);
            ArrayDeque<Lane> line = silentTurn ? silent : living;
            Lane lane = line.pollFirst();
            if (lane == null) {
                break;
            }
            if (silentTurn || silent.isEmpty()) {
                nextSilentTurnAt = now + PERIODS_BETWEEN_SILENT_TURNS * patience();
            }
            // A lane that changes lines leaves its old entry behind, which is skipped here.
            if (lane.line == line) {
                lane.line = null;
                return lane;
            }
        }
        return null;
    }

    void takePlace(Exchange exchange) {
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

    void freePlace(Exchange exchange) {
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
     * The time at which the oldest request must give its place to a waiting lane. If later requests have been answered,
     * only its agent is at fault. If none has, the whole fabric may be stalled, so just one place is freed in each
     * period of patience, until an answer shows otherwise.
     */
    long nextStraggler() {
        if (oldest == null || (living.isEmpty() && silent.isEmpty())) {
            return Timekeeper.NEVER;
        }
        long overdueAt = oldest.sentAt + patience();
        return oldest.sequence < newestAnswered ? overdueAt : Math.max(overdueAt, nextProbeAt);
    }

    /** Frees the places of overdue requests. Returns true if it is not known whether the fabric is stalled. */
    boolean freeStragglers(long now) {
        boolean mayBeStalled = false;
        while (oldest != null && nextStraggler() <= now) {
            mayBeStalled = oldest.sequence >= newestAnswered;
            nextProbeAt = now + patience();
            freePlace(oldest);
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
