package io.ibmad.pma;

import io.ibmad.mad.ClassPortInfo;
import java.util.List;

/** Which attribute holds the widest form of each counter, on one agent. */
public final class CounterSupport {
    /** What every agent offers: PortCounters, without its optional counters. */
    public static final CounterSupport MINIMUM = of(PmaCapability.announce(List.of()));

    /** The counters to take from each attribute, as {@link Counter#bit}s. None is in both. */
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
            } else if (counter.isBasicOn(agent)) {
                basic |= counter.bit();
            }
        }
        return new CounterSupport(basic, extended);
    }

    /** Whether some counter exists only in PortCounters. */
    public boolean needsBasic() {
        return basic != 0;
    }

    /** Whether some counter is in PortCountersExtended. */
    public boolean needsExtended() {
        return extended != 0;
    }
}
