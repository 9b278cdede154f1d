package io.ibmad.internal.codec.pma;

import io.ibmad.mad.ClassPortInfo;
import io.ibmad.pma.Counter;

/**
 * Says for one agent whether each counter is read from PortCounters or PortCountersExtended. Error counters are read
 * from both, because NDR devices have been seen to announce the 64-bit ones, and leave them at zero while the narrow
 * ones counted thousands of symbol errors.
 */
public final class CounterSupport {
    /** What every agent offers: PortCounters, without its optional counters. */
    public static final CounterSupport MINIMUM = of(ClassPortInfo.TYPE.builder().build());

    /** The counters to take from each attribute, with one bit for each {@linkplain CounterRows#column column}. */
    final int basic;

    final int extended;

    private CounterSupport(int basic, int extended) {
        this.basic = basic;
        this.extended = extended;
    }

    /** The support of the agent that sent this ClassPortInfo. */
    public static CounterSupport of(ClassPortInfo agent) {
        int basic = 0;
        int extended = 0;
        for (Counter counter : Counter.values()) {
            if (counter.isExtendedOn(agent)) {
                extended |= 1 << CounterRows.column(counter);
            }
            if (counter.isBasicOn(agent) && (counter.isError() || !counter.isExtendedOn(agent))) {
                basic |= 1 << CounterRows.column(counter);
            }
        }
        return new CounterSupport(basic, extended);
    }

    /** Whether some counter is in PortCountersExtended. */
    public boolean needsExtended() {
        return extended != 0;
    }
}
