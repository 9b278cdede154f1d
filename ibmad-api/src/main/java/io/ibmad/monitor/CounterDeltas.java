package io.ibmad.monitor;

import io.ibmad.internal.rates.ReadingTable;
import io.ibmad.internal.rates.Steps;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import java.time.Duration;
import java.util.StringJoiner;

/**
 * What a port counted between two readings. Immutable.
 *
 * <p>Counters never wrap, so one that fell was reset. The others may have been reset with it and have passed their old
 * values since, so then none of the deltas is exact. A reset after which no counter is lower leaves no trace here.
 */
public final class CounterDeltas {
    /** The one row of {@link #step}. */
    private static final int ROW = 0;

    private final Steps step;

    CounterDeltas(Steps steps, int row) {
        step = steps.only(row);
    }

    /** Compares two readings. The caller vouches that both are of one port: a reply does not say who sent it. */
    public static CounterDeltas between(PerfCounters earlier, PerfCounters later) {
        return new CounterDeltas(new Steps(ReadingTable.of(earlier), ReadingTable.of(later)), ROW);
    }

    /** Whether some counter fell. */
    public boolean wasReset() {
        return step.wasReset(ROW);
    }

    /** How much one counter grew. */
    public CounterDelta get(Counter counter) {
        if (!step.isSupported(ROW, counter)) {
            return new CounterDelta.Unsupported();
        }
        long growth = step.growth(ROW, counter);
        if (step.isExact(ROW, counter)) {
            return new CounterDelta.Exact(growth);
        }
        boolean saturated =
                step.earlier().isSaturated(ROW, counter) || step.later().isSaturated(ROW, counter);
        return saturated && !step.fell(ROW, counter)
                ? new CounterDelta.Saturated(growth)
                : new CounterDelta.Reset(growth);
    }

    /** Whether a link of this many bytes a second can have carried the data in this time. If not, a reading is wrong. */
    public boolean fits(long bytesPerSecond, Duration time) {
        return step.fits(ROW, bytesPerSecond, time.toNanos());
    }

    /** Lists every counter. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "CounterDeltas[", "]");
        for (Counter counter : Counter.values()) {
            text.add(counter + "=" + get(counter));
        }
        return text.toString();
    }
}
