package io.ibmad.internal.rates;

import io.ibmad.internal.codec.pma.CounterRows;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import java.util.Arrays;

/**
 * A reading of each port's counters, row after row in one array. A sweep fills it, and it never changes once a sample
 * has it.
 */
public final class ReadingTable {

    /** A row is the counters, 0 where unsupported, and then these cells. */
    private static final int ASKED_AT = CounterRows.COLUMNS;

    private static final int ARRIVED_AT = ASKED_AT + 1;
    private static final int FLAGS = ARRIVED_AT + 1;
    private static final int WIDTH = FLAGS + 1;

    /** The flags are a bit for each supported counter, one for each saturated counter, and this one. */
    private static final long CONFIRMED = 1L << (2 * CounterRows.COLUMNS);

    private static final int ALL_COUNTERS = (1 << CounterRows.COLUMNS) - 1;

    private final long[] cells;

    public ReadingTable(int rows) {
        this(new long[Math.multiplyExact(rows, WIDTH)]);
    }

    private ReadingTable(long[] cells) {
        this.cells = cells;
    }

    /** A table of one row. */
    public static ReadingTable of(PerfCounters counters) {
        long[] cells = new long[WIDTH];
        for (Counter counter : Counter.values()) {
            CounterValue value = counters.get(counter);
            cells[CounterRows.column(counter)] = value.lowerBound().orElse(0);
            cells[FLAGS] |= value instanceof CounterValue.Unsupported ? 0 : supportedBit(counter);
            cells[FLAGS] |= value instanceof CounterValue.Saturated ? saturatedBit(counter) : 0;
        }
        return new ReadingTable(cells);
    }

    public ReadingTable copy() {
        return new ReadingTable(cells.clone());
    }

    /** A table of just this row, which keeps no other alive. */
    public ReadingTable only(int row) {
        return new ReadingTable(Arrays.copyOfRange(cells, row * WIDTH, (row + 1) * WIDTH));
    }

    public void put(int row, ReadingTable from, int fromRow) {
        System.arraycopy(from.cells, fromRow * WIDTH, cells, row * WIDTH, WIDTH);
    }

    /** Takes a fresh reading. It is confirmed if the port was shown to own the LID that it was read at. */
    public void put(int row, CounterTable table, int tableRow, boolean confirmed) {
        CounterRows from = CounterRows.of(table);
        int start = row * WIDTH;
        int supported = from.supported[tableRow];
        for (int column = 0; column < CounterRows.COLUMNS; column++) {
            cells[start + column] =
                    (supported >>> column & 1) == 0 ? 0 : from.values[tableRow * CounterRows.COLUMNS + column];
        }
        cells[start + ASKED_AT] = from.askedAt[tableRow];
        cells[start + ARRIVED_AT] = from.readAt[tableRow];
        long saturated = (long) (from.saturated[tableRow] & supported) << CounterRows.COLUMNS;
        cells[start + FLAGS] = supported | saturated | (confirmed ? CONFIRMED : 0);
    }

    public boolean isConfirmed(int row) {
        return has(row, CONFIRMED);
    }

    boolean isSupported(int row, Counter counter) {
        return has(row, supportedBit(counter));
    }

    public boolean isSaturated(int row, Counter counter) {
        return has(row, saturatedBit(counter));
    }

    public boolean isExact(int row, Counter counter) {
        return isSupported(row, counter) && !isSaturated(row, counter);
    }

    /** Unsigned, and 0 if the counter is unsupported. */
    public long count(int row, Counter counter) {
        return cells[row * WIDTH + CounterRows.column(counter)];
    }

    public long arrivedAt(int row) {
        return cells[row * WIDTH + ARRIVED_AT];
    }

    /** The device read its counters at some moment of this time. */
    long roundTrip(int row) {
        return arrivedAt(row) - cells[row * WIDTH + ASKED_AT];
    }

    public PerfCounters counters(int row) {
        CounterTable table = new CounterTable(1);
        CounterRows to = CounterRows.of(table);
        System.arraycopy(cells, row * WIDTH, to.values, 0, CounterRows.COLUMNS);
        long flags = cells[row * WIDTH + FLAGS];
        to.supported[0] = (int) flags & ALL_COUNTERS;
        to.saturated[0] = (int) (flags >>> CounterRows.COLUMNS) & ALL_COUNTERS;
        return table.get(0).orElseThrow();
    }

    public static double unsigned(long count) {
        return count >= 0 ? count : count + 0x1p64;
    }

    private boolean has(int row, long flag) {
        return (cells[row * WIDTH + FLAGS] & flag) != 0;
    }

    private static long supportedBit(Counter counter) {
        return 1L << CounterRows.column(counter);
    }

    private static long saturatedBit(Counter counter) {
        return supportedBit(counter) << CounterRows.COLUMNS;
    }
}
