package io.ibmad.monitor;

import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;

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
        long amount = deltas.get(counter).lowerBound().orElse(0);
        return amount >= 0 ? amount : amount + 0x1p64;
    }

    double leastRate(Counter counter) {
        return least(counter) * NANOS_PER_SECOND / nanos;
    }

    /** Whether a link of this many bytes a second can have carried the data in the longest time that it had. */
    boolean fits(long capacity) {
        double words = Math.max(least(Counter.XMIT_DATA_WORDS), least(Counter.RCV_DATA_WORDS));
        // The margin is for nominal speeds, and for devices that update their counters in steps.
        return words * PerfCounters.BYTES_PER_WORD <= 1.25 * capacity * ((nanos + doubt) / NANOS_PER_SECOND + 0.05);
    }
}
