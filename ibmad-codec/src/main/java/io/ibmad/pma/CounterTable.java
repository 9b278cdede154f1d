package io.ibmad.pma;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.pma.CounterRows;
import java.util.Arrays;
import java.util.Optional;

/**
 * The counters of many ports in flat arrays, one row each, for pollers that must not allocate. It is mutable and not
 * thread-safe; {@link #get} returns an immutable copy of a row. A row that failed, or was never read, supports nothing.
 */
public final class CounterTable {
    static {
        CounterRows.grantAccess(table -> table.rows);
    }

    private final CounterRows rows;

    /** Makes a table with this many empty rows. */
    public CounterTable(int size) {
        rows = new CounterRows(size);
    }

    /** The number of rows. */
    public int size() {
        return rows.supported.length;
    }

    /** The row's counters, or why they are missing. */
    public Outcome<PerfCounters> get(int row) {
        IbmadException failure = rows.failures[row];
        if (failure != null) {
            return new Outcome.Failure<>(failure);
        }
        long[] copy = Arrays.copyOfRange(rows.values, row * CounterRows.COLUMNS, (row + 1) * CounterRows.COLUMNS);
        return new Outcome.Success<>(new PerfCounters(copy, rows.supported[row], rows.saturated[row]));
    }

    /** Why the row could not be read, if it could not. */
    public Optional<IbmadException> failure(int row) {
        return Optional.ofNullable(rows.failures[row]);
    }

    /** Whether the row has a value for the counter. */
    public boolean isSupported(int row, Counter counter) {
        return (rows.supported[row] & counter.bit()) != 0;
    }

    /** Whether the counter is stuck at its highest value. */
    public boolean isSaturated(int row, Counter counter) {
        return (rows.saturated[row] & counter.bit()) != 0;
    }

    /**
     * The counter's unsigned value, which is only a lower bound if it {@linkplain #isSaturated is saturated}.
     *
     * @throws IllegalStateException unless the counter {@linkplain #isSupported is supported}
     */
    public long value(int row, Counter counter) {
        if (!isSupported(row, counter)) {
            throw new IllegalStateException("row " + row + " has no value for " + counter.specName());
        }
        return rows.values[row * CounterRows.COLUMNS + counter.index()];
    }

    /** When the row's traffic counters were first asked for. The device read them between this and {@link #readAt}. */
    public long askedAt(int row) {
        return rows.askedAt[row];
    }

    /** When the row's traffic counters arrived, in nanoseconds by the fabric's clock. */
    public long readAt(int row) {
        return rows.readAt[row];
    }

    /** Empties every row. */
    public void clear() {
        Arrays.fill(rows.supported, 0);
        Arrays.fill(rows.saturated, 0);
        Arrays.fill(rows.failures, null);
    }
}
