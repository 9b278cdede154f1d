package io.ibmad.internal.rates;

import io.ibmad.internal.codec.pma.CounterRows;
import io.ibmad.pma.Counter;

/** What to add to each of a port's counters to get a total that never falls. Immutable, and replaced only at a reset. */
public final class Offsets {
    private static final Counter[] COUNTERS = Counter.values();

    public static final Offsets NONE = new Offsets(new long[COUNTERS.length]);

    private final long[] amounts;

    private Offsets(long[] amounts) {
        this.amounts = amounts;
    }

    public long of(Counter counter) {
        return amounts[CounterRows.column(counter)];
    }

    /** The offsets for a step's later reading. If the two readings cannot be compared, the totals stay as they were. */
    public Offsets after(Steps steps, int row, boolean comparable) {
        long[] changed = null;
        for (Counter counter : COUNTERS) {
            long total =
                    of(counter) + steps.earlier().count(row, counter) + (comparable ? steps.growth(row, counter) : 0);
            long amount = total - steps.later().count(row, counter);
            if (amount != of(counter)) {
                changed = changed == null ? amounts.clone() : changed;
                changed[CounterRows.column(counter)] = amount;
            }
        }
        return changed == null ? this : new Offsets(changed);
    }
}
