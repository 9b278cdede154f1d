package io.ibmad.internal.engine;

import io.ibmad.transport.Timekeeper;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The fabric-wide places for one kind of MAD. Lanes take turns, one request each, which spreads a bulk job over all
 * its agents.
 */
final class Window {
    private static final long LEAST_STRAGGLE_NANOS = 20_000_000;
    private static final int STRAGGLE_ROUND_TRIPS = 8;
    private static final int LEAST_LIMIT = 2;

    /** The lanes that have a request and room at their agent. */
    final ArrayDeque<Lane> line = new ArrayDeque<>();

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

    Window(int limit, boolean shrinksOnLoss) {
        this.maxLimit = limit;
        this.limit = limit;
        this.shrinksOnLoss = shrinksOnLoss;
    }

    boolean hasRoom() {
        return taken < limit;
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

    /** Learns from a reply. Only an answered retry proves a drop: a dead agent answers none, and shrinks nothing. */
    void observeReply(Exchange exchange, long now, long sequence) {
        newestAnswered = Math.max(newestAnswered, exchange.sequence);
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
     * When the oldest request gives its place to a waiting lane. If later requests were answered, its agent is the
     * trouble. If not, the whole fabric may be stalled, so places go only one at a time, to find out.
     */
    long nextStraggler() {
        if (oldest == null || line.isEmpty() || usualRoundTrip < 0) {
            return Timekeeper.NEVER;
        }
        long overdueAt = oldest.sentAt + patience();
        return oldest.sequence < newestAnswered ? overdueAt : Math.max(overdueAt, nextProbeAt);
    }

    void freeStragglers(long now) {
        while (oldest != null && nextStraggler() <= now) {
            nextProbeAt = now + patience();
            freePlace(oldest);
        }
    }

    private long patience() {
        return Math.max(LEAST_STRAGGLE_NANOS, STRAGGLE_ROUND_TRIPS * usualRoundTrip);
    }
}
