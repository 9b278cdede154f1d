package io.ibmad.monitor;

import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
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
