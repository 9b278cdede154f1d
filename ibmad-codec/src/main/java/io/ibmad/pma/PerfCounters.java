package io.ibmad.pma;

import io.ibmad.pma.CounterValue.Exact;
import io.ibmad.pma.CounterValue.Saturated;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The counters of one port, each in the widest form that its agent offers. Immutable. */
public final class PerfCounters {
    /** The data counters count words of this many bytes, whatever the link's width. */
    public static final int BYTES_PER_WORD = 4;

    private static final long UNSIGNED_MAX = -1L;

    private final long[] values;
    private final int supported;
    private final int saturated;

    PerfCounters(long[] values, int supported, int saturated) {
        for (int index = 0; index < values.length; index++) {
            values[index] = (supported >>> index & 1) == 0 ? 0 : values[index];
        }
        this.values = values;
        this.supported = supported;
        this.saturated = saturated & supported;
    }

    /** Reads any counter. */
    public CounterValue get(Counter counter) {
        if ((supported & counter.bit()) == 0) {
            return new CounterValue.Unsupported();
        }
        long value = values[counter.index()];
        return (saturated & counter.bit()) == 0 ? new Exact(value) : new Saturated(value);
    }

    /** Bytes sent: four times {@link Counter#XMIT_DATA_WORDS}. */
    public CounterValue xmitBytes() {
        return inBytes(Counter.XMIT_DATA_WORDS);
    }

    /** Bytes received: four times {@link Counter#RCV_DATA_WORDS}. */
    public CounterValue rcvBytes() {
        return inBytes(Counter.RCV_DATA_WORDS);
    }

    /** Packets sent. */
    public CounterValue xmitPackets() {
        return get(Counter.XMIT_PACKETS);
    }

    /** Packets received. */
    public CounterValue rcvPackets() {
        return get(Counter.RCV_PACKETS);
    }

    /** The {@linkplain Counter#isError() error counters} that are above zero, in the order of {@link Counter}. */
    public Map<Counter, CounterValue> errors() {
        Map<Counter, CounterValue> errors = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.ALL) {
            if (counter.isError() && values[counter.index()] != 0) {
                errors.put(counter, get(counter));
            }
        }
        return Collections.unmodifiableMap(errors);
    }

    /** Adds another port's counters. A sum is saturated if either part is, and unsupported if either part is. */
    public PerfCounters plus(PerfCounters other) {
        long[] sums = new long[values.length];
        int stuck = saturated | other.saturated;
        for (int index = 0; index < sums.length; index++) {
            sums[index] = values[index] + other.values[index];
            if (Long.compareUnsigned(sums[index], values[index]) < 0) {
                sums[index] = UNSIGNED_MAX;
                stuck |= 1 << index;
            }
        }
        return new PerfCounters(sums, supported & other.supported, stuck);
    }

    private CounterValue inBytes(Counter words) {
        if (Math.unsignedMultiplyHigh(values[words.index()], BYTES_PER_WORD) != 0) {
            return new Saturated(UNSIGNED_MAX);
        }
        return switch (get(words)) {
            case Exact(long value) -> new Exact(value * BYTES_PER_WORD);
            case Saturated(long atLeast) -> new Saturated(atLeast * BYTES_PER_WORD);
            case CounterValue.Unsupported unsupported -> unsupported;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PerfCounters counters
                && supported == counters.supported
                && saturated == counters.saturated
                && Arrays.equals(values, counters.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    /** Lists every counter. A saturated one ends in {@code +}. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "PerfCounters[", "]");
        for (Counter counter : Counter.ALL) {
            text.add(counter + "=" + get(counter));
        }
        return text.toString();
    }
}
