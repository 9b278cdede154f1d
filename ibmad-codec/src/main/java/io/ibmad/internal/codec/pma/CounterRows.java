package io.ibmad.internal.codec.pma;

import static java.util.Objects.checkIndex;
import static java.util.Objects.requireNonNull;

import io.ibmad.attribute.Field;
import io.ibmad.failure.IbmadException;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterTable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arrays behind a {@link CounterTable}, and the engine's way to fill them. Users can only read the table. */
public final class CounterRows {
    /** The number of counters in a row. */
    public static final int COLUMNS = Counter.values().length;

    private static final @Nullable Field<?>[] BASIC_FIELDS = Stream.of(Counter.values())
            .map(counter -> counter.field().orElse(null))
            .toArray(Field<?>[]::new);
    private static final Field<?>[] EXTENDED_FIELDS =
            Stream.of(Counter.values()).map(Counter::extendedField).toArray(Field<?>[]::new);

    private static final int ERRORS = Stream.of(Counter.values())
            .filter(Counter::isError)
            .mapToInt(counter -> 1 << column(counter))
            .sum();

    private static @Nullable Function<CounterTable, CounterRows> access;

    /** The counters, row after row. */
    public final long[] values;

    /** For each row, a bit for each column that has a value. */
    public final int[] supported;

    /** For each row, a bit for each column that is stuck at its highest value. */
    public final int[] saturated;

    public final long[] askedAt;
    public final long[] readAt;
    public final @Nullable IbmadException[] failures;

    /** Makes this many empty rows. */
    public CounterRows(int size) {
        values = new long[Math.multiplyExact(size, COLUMNS)];
        supported = new int[size];
        saturated = new int[size];
        askedAt = new long[size];
        readAt = new long[size];
        failures = new IbmadException[size];
    }

    /** Called by {@link CounterTable} as its class initialises, since Java cannot open a field to one other package. */
    public static void grantAccess(Function<CounterTable, CounterRows> rowsOfTable) {
        access = rowsOfTable;
    }

    /** The rows behind a table. */
    public static CounterRows of(CounterTable table) {
        return requireNonNull(access).apply(table);
    }

    /** The position of a counter within a row. */
    @SuppressWarnings("EnumOrdinal") // The position exists only in memory, and is never stored.
    public static int column(Counter counter) {
        return counter.ordinal();
    }

    /** Empties one row. */
    public void clear(int row) {
        supported[row] = 0;
        saturated[row] = 0;
        failures[row] = null;
    }

    /** Adds the PortCounters at {@code bytes[offset]} to a row. Of two readings of a counter, the larger stays. */
    public void readBasic(int row, CounterSupport support, byte[] bytes, int offset, long asked, long arrived) {
        read(row, support.basic, BASIC_FIELDS, bytes, offset, asked, arrived);
    }

    /** Adds the PortCountersExtended at {@code bytes[offset]} to a row, as {@link #readBasic} does. */
    public void readExtended(int row, CounterSupport support, byte[] bytes, int offset, long asked, long arrived) {
        read(row, support.extended, EXTENDED_FIELDS, bytes, offset, asked, arrived);
    }

    /** Empties a row, and records why it could not be read. */
    public void fail(int row, IbmadException failure) {
        clear(row);
        failures[row] = failure;
    }

    private void read(
            int row, int counters, @Nullable Field<?>[] fields, byte[] bytes, int offset, long asked, long arrived) {
        int start = checkIndex(row, supported.length) * COLUMNS;
        int stuck = saturated[row];
        int impossible = 0;
        for (int rest = counters; rest != 0; rest &= rest - 1) {
            int index = Integer.numberOfTrailingZeros(rest);
            Field<?> field = requireNonNull(fields[index]);
            long value = field.get(bytes, offset);
            int bit = 1 << index;
            if (value < 0 && (ERRORS & bit) != 0) {
                // No link makes 2^63 errors, but a ConnectX-7 has been seen to count below zero.
                impossible |= bit;
            } else if ((supported[row] & bit) == 0 || Long.compareUnsigned(value, values[start + index]) > 0) {
                values[start + index] = value;
                stuck = value == field.max() ? stuck | bit : stuck & ~bit;
            }
        }
        supported[row] |= counters & ~impossible;
        saturated[row] = stuck;
        if ((counters & (1 << column(Counter.XMIT_DATA_WORDS))) != 0) {
            askedAt[row] = asked;
            readAt[row] = arrived;
        }
    }
}
