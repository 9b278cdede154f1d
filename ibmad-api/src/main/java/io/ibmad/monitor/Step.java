package io.ibmad.monitor;

import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;

/** The way from one reading of a port to the next. */
record Step(CounterDeltas deltas, long nanos) {
    private static final double NANOS_PER_SECOND = 1e9;

    static Step between(Reading earlier, Reading later) {
        return new Step(
                CounterDeltas.between(earlier.counters(), later.counters()), later.arrivedAt() - earlier.arrivedAt());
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
    boolean fits(long capacity, long longestNanos) {
        double words = Math.max(least(Counter.XMIT_DATA_WORDS), least(Counter.RCV_DATA_WORDS));
        // The margin is for nominal speeds, and for devices that update their counters in steps.
        return words * PerfCounters.BYTES_PER_WORD <= 1.25 * capacity * (longestNanos / NANOS_PER_SECOND + 0.05);
    }
}
