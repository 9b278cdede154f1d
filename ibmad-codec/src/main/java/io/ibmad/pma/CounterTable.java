package io.ibmad.pma;

import static java.util.Objects.checkIndex;
import static java.util.Objects.requireNonNull;

import io.ibmad.attribute.Field;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The counters of many ports in flat arrays, one row each, for pollers that must not allocate. It is mutable and not
 * thread-safe; {@link #get} returns an immutable copy of a row. A row that failed, or was never read, supports nothing.
 */
public final class CounterTable {
    private static final int COLUMNS = Counter.ALL.length;

    private final long[] values;
    private final int[] supported;
    private final int[] saturated;
    private final long[] askedAt;
    private final long[] readAt;
    private final @Nullable IbmadException[] failures;

    /** Makes a table with this many empty rows. */
    public CounterTable(int size) {
        values = new long[Math.multiplyExact(size, COLUMNS)];
        supported = new int[size];
        saturated = new int[size];
        askedAt = new long[size];
        readAt = new long[size];
        failures = new IbmadException[size];
    }

    /** The number of rows. */
    public int size() {
        return supported.length;
    }

    /** The row's counters, or why they are missing. */
    public Outcome<PerfCounters> get(int row) {
        IbmadException failure = failures[row];
        if (failure != null) {
            return new Outcome.Failure<>(failure);
        }
        long[] copy = Arrays.copyOfRange(values, row * COLUMNS, (row + 1) * COLUMNS);
        return new Outcome.Success<>(new PerfCounters(copy, supported[row], saturated[row]));
    }

    /** Why the row could not be read, if it could not. */
    public Optional<IbmadException> failure(int row) {
        return Optional.ofNullable(failures[row]);
    }

    /** Whether the row has a value for the counter. */
    public boolean isSupported(int row, Counter counter) {
        return (supported[row] & counter.bit()) != 0;
    }

    /** Whether the counter is stuck at its highest value. */
    public boolean isSaturated(int row, Counter counter) {
        return (saturated[row] & counter.bit()) != 0;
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
        return values[row * COLUMNS + counter.index()];
    }

    /** When the row's traffic counters were first asked for. The device read them between this and {@link #readAt}. */
    public long askedAt(int row) {
        return askedAt[row];
    }

    /** When the row's traffic counters arrived, in nanoseconds by the fabric's clock. */
    public long readAt(int row) {
        return readAt[row];
    }

    /** Empties every row. */
    public void clear() {
        Arrays.fill(supported, 0);
        Arrays.fill(saturated, 0);
        Arrays.fill(failures, null);
    }

    /** Empties one row. */
    public void clear(int row) {
        supported[row] = 0;
        saturated[row] = 0;
        failures[row] = null;
    }

    /** Adds the PortCounters at {@code bytes[offset]} to a row. Of two readings of a counter, the larger stays. */
    public void readBasic(int row, CounterSupport support, byte[] bytes, int offset, long asked, long arrived) {
        read(row, support.basic, false, bytes, offset, asked, arrived);
    }

    /** Adds the PortCountersExtended at {@code bytes[offset]} to a row, as {@link #readBasic} does. */
    public void readExtended(int row, CounterSupport support, byte[] bytes, int offset, long asked, long arrived) {
        read(row, support.extended, true, bytes, offset, asked, arrived);
    }

    /** Empties a row, and records why it could not be read. */
    public void fail(int row, IbmadException failure) {
        clear(row);
        failures[row] = failure;
    }

    private void read(int row, int counters, boolean extended, byte[] bytes, int offset, long asked, long arrived) {
        int start = checkIndex(row, size()) * COLUMNS;
        int stuck = saturated[row];
        for (int rest = counters; rest != 0; rest &= rest - 1) {
            int index = Integer.numberOfTrailingZeros(rest);
            Field<?> field = extended ? Counter.ALL[index].extendedField : requireNonNull(Counter.ALL[index].field);
            long value = field.get(bytes, offset);
            int bit = 1 << index;
            if ((supported[row] & bit) == 0 || Long.compareUnsigned(value, values[start + index]) > 0) {
                values[start + index] = value;
                stuck = value == field.max() ? stuck | bit : stuck & ~bit;
            }
        }
        supported[row] |= counters;
        saturated[row] = stuck;
        if ((counters & Counter.XMIT_DATA_WORDS.bit()) != 0) {
            askedAt[row] = asked;
            readAt[row] = arrived;
        }
    }
}
