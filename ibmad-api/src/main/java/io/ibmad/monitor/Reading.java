package io.ibmad.monitor;

import io.ibmad.pma.PerfCounters;

/**
 * One port's counters, as one sweep read them.
 *
 * @param askedAt when the request left: the device read them between that and {@code arrivedAt}
 * @param confirmed whether the port was shown to own the LID that they were read at
 */
record Reading(PerfCounters counters, long askedAt, long arrivedAt, boolean confirmed) {
    long roundTrip() {
        return arrivedAt - askedAt;
    }
}
