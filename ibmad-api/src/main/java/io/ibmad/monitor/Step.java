package io.ibmad.monitor;

import io.ibmad.pma.Counter;
import java.time.Duration;

/**
 * The way from one reading of a port to the next.
 *
 * @param nanos from one arrival to the next
 * @param doubt how far the time between the device's own two readings can be from that
 */
record Step(CounterDeltas deltas, long nanos, long doubt) {
    private static final double MOST_DOUBT = 0.05;
    private static final double NANOS_PER_SECOND = 1e9;

    static Step between(Reading earlier, Reading later) {
        return new Step(
                CounterDeltas.between(earlier.counters(), later.counters()),
                later.arrivedAt() - earlier.arrivedAt(),
                Math.max(earlier.roundTrip(), later.roundTrip()));
    }

    /** False if a late reply, a retry or a pause of this process would distort a rate. */
    boolean isWellTimed() {
        return doubt <= nanos * MOST_DOUBT;
    }

    /** The least that the counter grew; 0 if it is unsupported. */
    double least(Counter counter) {
        return deltas.least(counter);
    }

    double leastRate(Counter counter) {
        return least(counter) * NANOS_PER_SECOND / nanos;
    }

    /** Whether a link of this many bytes a second can have carried the data in the longest time that it had. */
    boolean fits(long capacity) {
        return deltas.fits(capacity, Duration.ofNanos(nanos + doubt));
    }
}
