package io.ibmad.pma;

import io.ibmad.mad.ClassPortInfo;

/**
 * Which attributes to take each counter from, on one agent. Error counters come from both: NDR devices have been seen
 * to announce the 64-bit ones, and leave them at zero while the narrow ones counted thousands of symbol errors.
 */
public final class CounterSupport {
    /** What every agent offers: PortCounters, without its optional counters. */
    public static final CounterSupport MINIMUM = of(ClassPortInfo.TYPE.builder().build());

    /** The counters to take from each attribute, as {@link Counter#bit}s. */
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
        for (Counter counter : Counter.ALL) {
            if (counter.isExtendedOn(agent)) {
                extended |= counter.bit();
            }
            if (counter.isBasicOn(agent) && (counter.isError() || !counter.isExtendedOn(agent))) {
                basic |= counter.bit();
            }
        }
        return new CounterSupport(basic, extended);
    }

    /** Whether some counter is in PortCountersExtended. */
    public boolean needsExtended() {
        return extended != 0;
    }
}
