package io.ibmad.monitor;

import io.ibmad.pma.PerfCounters;

/**
 * Counters that are known to be those of the port that was asked for.
 *
 * @param askedAt when the request left: the device read them between that and {@code arrivedAt}
 */
record Reading(PerfCounters counters, long askedAt, long arrivedAt) {
    long roundTrip() {
        return arrivedAt - askedAt;
    }
}
