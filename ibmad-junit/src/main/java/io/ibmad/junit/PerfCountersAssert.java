package io.ibmad.junit;

import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import java.util.OptionalLong;
import org.assertj.core.api.AbstractObjectAssert;

/** Assertions about one port's counters. Values are unsigned, and data counters count words of four bytes. */
public final class PerfCountersAssert extends AbstractObjectAssert<PerfCountersAssert, PerfCounters> {
    PerfCountersAssert(PerfCounters counters) {
        super(counters, PerfCountersAssert.class);
    }

    /** The counter has exactly this value. One that is saturated or unsupported has none. */
    public PerfCountersAssert hasCount(Counter counter, long value) {
        isNotNull();
        if (!actual.get(counter).equals(new CounterValue.Exact(value))) {
            throw failure(
                    "Expected %s to be %s, but it is %s",
                    counter.specName(), Long.toUnsignedString(value), actual.get(counter));
        }
        return this;
    }

    /** The counter is supported and has reached this value, saturated or not. */
    public PerfCountersAssert hasAtLeast(Counter counter, long value) {
        isNotNull();
        OptionalLong count = actual.get(counter).lowerBound();
        if (count.isEmpty() || Long.compareUnsigned(count.getAsLong(), value) < 0) {
            throw failure(
                    "Expected %s to be at least %s, but it is %s",
                    counter.specName(), Long.toUnsignedString(value), actual.get(counter));
        }
        return this;
    }

    /** Every {@linkplain Counter#isError error counter} that the agent keeps is zero. */
    public PerfCountersAssert hasNoErrors() {
        isNotNull();
        if (!actual.errors().isEmpty()) {
            throw failure("Expected no errors, but found %s", actual.errors());
        }
        return this;
    }
}
