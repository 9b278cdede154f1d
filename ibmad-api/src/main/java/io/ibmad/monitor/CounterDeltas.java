package io.ibmad.monitor;

import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/**
 * What a port counted between two readings. Immutable.
 *
 * <p>Counters never wrap, so one that fell was reset. The others may have been reset with it and have passed their old
 * values since, so then none of the deltas is exact. A reset after which no counter is lower leaves no trace here.
 */
public final class CounterDeltas {
    private static final List<Counter> COUNTERS = List.of(Counter.values());

    /** A link's speed is nominal, so it may carry somewhat more. */
    private static final double SPEED_MARGIN = 1.25;

    /** Some devices update their counters in steps, so a reading may be this much older than it seems. */
    private static final double UPDATE_SECONDS = 0.05;

    private final PerfCounters earlier;
    private final PerfCounters later;
    private final boolean reset;

    private CounterDeltas(PerfCounters earlier, PerfCounters later) {
        this.earlier = earlier;
        this.later = later;
        this.reset = anyFell(earlier, later);
    }

    /** Compares two readings. The caller vouches that both are of one port: a reply does not say who sent it. */
    public static CounterDeltas between(PerfCounters earlier, PerfCounters later) {
        return new CounterDeltas(earlier, later);
    }

    /** Whether some counter fell. */
    public boolean wasReset() {
        return reset;
    }

    /** How much one counter grew. */
    public CounterDelta get(Counter counter) {
        CounterValue from = earlier.get(counter);
        CounterValue to = later.get(counter);
        if (from instanceof CounterValue.Unsupported || to instanceof CounterValue.Unsupported) {
            return new CounterDelta.Unsupported();
        }
        if (fell(from, to)) {
            return new CounterDelta.Reset(count(to));
        }
        if (from instanceof CounterValue.Saturated) {
            // Whatever the later reading has beyond that may have been counted before the earlier one.
            return new CounterDelta.Saturated(0);
        }
        long growth = count(to) - count(from);
        if (to instanceof CounterValue.Saturated) {
            return new CounterDelta.Saturated(growth);
        }
        return reset ? new CounterDelta.Reset(growth) : new CounterDelta.Exact(growth);
    }

    /** Whether a link of this many bytes a second can have carried the data in this time. If not, a reading is wrong. */
    public boolean fits(long bytesPerSecond, Duration time) {
        double words = Math.max(least(Counter.XMIT_DATA_WORDS), least(Counter.RCV_DATA_WORDS));
        return words * PerfCounters.BYTES_PER_WORD
                <= SPEED_MARGIN * bytesPerSecond * (time.toNanos() / 1e9 + UPDATE_SECONDS);
    }

    /** The least that the counter grew; 0 if it is unsupported. */
    double least(Counter counter) {
        long amount = get(counter).lowerBound().orElse(0);
        return amount >= 0 ? amount : amount + 0x1p64;
    }

    /** Lists every counter. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "CounterDeltas[", "]");
        COUNTERS.forEach(counter -> text.add(counter + "=" + get(counter)));
        return text.toString();
    }

    private static boolean anyFell(PerfCounters earlier, PerfCounters later) {
        for (Counter counter : COUNTERS) {
            if (fell(earlier.get(counter), later.get(counter))) {
                return true;
            }
        }
        return false;
    }

    private static boolean fell(CounterValue from, CounterValue to) {
        return !(to instanceof CounterValue.Unsupported) && Long.compareUnsigned(count(to), count(from)) < 0;
    }

    private static long count(CounterValue value) {
        return value instanceof CounterValue.Exact(long count)
                ? count
                : value.lowerBound().orElse(0);
    }
}
