package io.ibmad.internal.sim.model;

import io.ibmad.attribute.Field;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.pma.Counter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The counters of one port. Each has a narrow and a wide register, which reset apart and stick at their highest value.
 * Steady growth is kept as a rate, so that passing time costs nothing, and a port that never counted has no arrays.
 */
@SuppressWarnings("EnumOrdinal") // indexes arrays that never leave the process
public final class CounterBank {
    private static final Counter[] COUNTERS = Counter.values();
    private static final int WIDE = COUNTERS.length;
    private static final int LIFETIME = 2 * WIDE;
    private static final long[] LIMITS = new long[3 * WIDE];

    static {
        for (Counter counter : COUNTERS) {
            LIMITS[counter.ordinal()] = counter.field().map(Field::max).orElse(0L);
            LIMITS[WIDE + counter.ordinal()] = -1L;
            LIMITS[LIFETIME + counter.ordinal()] = Long.MAX_VALUE / 2;
        }
    }

    private long @Nullable [] registers;
    private double @Nullable [] perSecond;
    private Map<Field<?>, Long> detailOffsets = Map.of();
    private long settled;
    private int jams;

    public long read(Counter counter, boolean wide, long now) {
        return read(counter, register(counter, wide), now);
    }

    /** All that it has ever counted, whatever was reset or planted since. */
    public long lifetime(Counter counter, long now) {
        return read(counter, LIFETIME + counter.ordinal(), now);
    }

    public void write(Counter counter, boolean wide, long value, long now) {
        int register = register(counter, wide);
        if (value != 0 || registers != null || perSecond != null) {
            settle(now)[register] = sum(register, 0, value);
        }
    }

    public void add(Counter counter, long amount, long now) {
        if (jams == 0) {
            increase(settle(now), counter, amount);
        }
    }

    public void reset(long now) {
        Arrays.fill(settle(now), 0, LIFETIME, 0);
    }

    public void addRate(Counter counter, double rate, long now) {
        settle(now);
        if (perSecond == null) {
            perSecond = new double[WIDE];
        }
        perSecond[counter.ordinal()] += rate;
    }

    public void clearRates(long now) {
        settle(now);
        perSecond = null;
    }

    /** Resets the lifetime counts too. */
    public void restart(long now) {
        Arrays.fill(settle(now), 0);
        detailOffsets = Map.of();
    }

    /** What to add to the lifetime count of a detail counter, because it was planted or reset. */
    public long detailOffset(Field<?> detail) {
        return detailOffsets.getOrDefault(detail, 0L);
    }

    public void setDetailOffset(Field<?> detail, long offset) {
        detailOffsets = new HashMap<>(detailOffsets);
        detailOffsets.put(detail, offset);
    }

    /** Counts what the present rates would have added in this many seconds. */
    public void backdate(long seconds, long now) {
        for (Counter counter : COUNTERS) {
            add(counter, perSecond == null ? 0 : (long) (perSecond[counter.ordinal()] * seconds), now);
        }
    }

    /** Stops all counting, until the returned action is run. */
    public Runnable jam(Timeline time) {
        settle(time.now());
        jams++;
        return () -> {
            settle(time.now());
            jams--;
        };
    }

    private long read(Counter counter, int register, long now) {
        return sum(register, registers == null ? 0 : registers[register], growth(counter, now));
    }

    private long[] settle(long now) {
        if (registers == null) {
            registers = new long[LIMITS.length];
        }
        if (perSecond != null && now != settled) {
            for (Counter counter : COUNTERS) {
                increase(registers, counter, growth(counter, now));
            }
        }
        settled = now;
        return registers;
    }

    /** Rounds the total since time began, so that frequent settling loses no fractions. */
    private long growth(Counter counter, long now) {
        double rate = perSecond == null || jams > 0 ? 0 : perSecond[counter.ordinal()];
        return rate == 0 ? 0 : (long) (rate * (now / 1e9)) - (long) (rate * (settled / 1e9));
    }

    private static void increase(long[] registers, Counter counter, long amount) {
        for (int register = counter.ordinal(); register < registers.length; register += WIDE) {
            registers[register] = sum(register, registers[register], amount);
        }
    }

    private static int register(Counter counter, boolean wide) {
        return counter.ordinal() + (wide ? WIDE : 0);
    }

    private static long sum(int register, long value, long amount) {
        return Long.compareUnsigned(amount, LIMITS[register] - value) > 0 ? LIMITS[register] : value + amount;
    }
}
