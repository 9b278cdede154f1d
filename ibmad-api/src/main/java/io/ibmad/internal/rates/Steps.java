package io.ibmad.internal.rates;

import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;

/** The way from one reading of each port to the next. It works on rows, so that a sweep makes no object for a port. */
public record Steps(ReadingTable earlier, ReadingTable later) {
    private static final Counter[] COUNTERS = Counter.values();
    private static final double NANOS_PER_SECOND = 1e9;
    private static final double MOST_DOUBT = 0.05;

    /** A link's speed is nominal, so it may carry somewhat more. */
    private static final double SPEED_MARGIN = 1.25;

    /** Some devices update their counters in steps, so a reading may be this much older than it seems. */
    private static final double UPDATE_SECONDS = 0.05;

    /** The two ends of a cable are read moments apart, so they never agree exactly. */
    private static final double TOLERANCE = 0.02;

    private static final int TOLERATED_WORDS = 16_384;

    /** The steps of just this row, which keep no other alive. */
    public Steps only(int row) {
        return new Steps(earlier.only(row), later.only(row));
    }

    /** Counters never wrap, so one that fell was reset. */
    public boolean wasReset(int row) {
        for (Counter counter : COUNTERS) {
            if (fell(row, counter)) {
                return true;
            }
        }
        return false;
    }

    public boolean fell(int row, Counter counter) {
        return later.isSupported(row, counter)
                && Long.compareUnsigned(later.count(row, counter), earlier.count(row, counter)) < 0;
    }

    public boolean isSupported(int row, Counter counter) {
        return earlier.isSupported(row, counter) && later.isSupported(row, counter);
    }

    public boolean isExact(int row, Counter counter) {
        return earlier.isExact(row, counter) && later.isExact(row, counter) && !wasReset(row);
    }

    /** The least that the counter grew, unsigned; 0 if it is unsupported. */
    public long growth(int row, Counter counter) {
        if (!isSupported(row, counter)) {
            return 0;
        }
        if (fell(row, counter)) {
            return later.count(row, counter);
        }
        // Whatever a reading has beyond a saturated one may have been counted before that.
        return earlier.isSaturated(row, counter) ? 0 : later.count(row, counter) - earlier.count(row, counter);
    }

    /** The time from one arrival to the next. */
    public long nanos(int row) {
        return later.arrivedAt(row) - earlier.arrivedAt(row);
    }

    /** False if a late reply, a retry or a pause of this process would distort a rate. */
    public boolean isWellTimed(int row) {
        return doubt(row) <= nanos(row) * MOST_DOUBT;
    }

    public double leastRate(int row, Counter counter) {
        return least(row, counter) * NANOS_PER_SECOND / nanos(row);
    }

    /** Whether a link of this many bytes a second can have carried the data in the longest time that it had. */
    public boolean fits(int row, long capacity) {
        return fits(row, capacity, nanos(row) + doubt(row));
    }

    public boolean fits(int row, long capacity, long nanos) {
        double words = Math.max(least(row, Counter.XMIT_DATA_WORDS), least(row, Counter.RCV_DATA_WORDS));
        return words * PerfCounters.BYTES_PER_WORD
                <= SPEED_MARGIN * capacity * (nanos / NANOS_PER_SECOND + UPDATE_SECONDS);
    }

    /** Whether the far end of the cable shows that a port was reset, although none of its counters fell. */
    public boolean isDisputedBy(int row, int far) {
        return isWellTimed(far)
                && (fallsShort(row, Counter.XMIT_DATA_WORDS, leastRate(far, Counter.RCV_DATA_WORDS))
                        || fallsShort(row, Counter.RCV_DATA_WORDS, leastRate(far, Counter.XMIT_DATA_WORDS)));
    }

    private boolean fallsShort(int row, Counter counter, double farRate) {
        double expected = farRate * nanos(row) / NANOS_PER_SECOND;
        double slack = expected * TOLERANCE + TOLERATED_WORDS;
        // After a reset, all that the counter holds has passed in this step. If it holds more, a burst fell between
        // the readings of the two ends.
        long count = later.count(row, counter);
        return count >= 0
                && count <= expected + slack
                && least(row, counter) < expected - slack
                && isExact(row, counter);
    }

    private double least(int row, Counter counter) {
        return ReadingTable.unsigned(growth(row, counter));
    }

    /** How far the time between the device's own two readings can be from {@link #nanos}. */
    private long doubt(int row) {
        return Math.max(earlier.roundTrip(row), later.roundTrip(row));
    }
}
