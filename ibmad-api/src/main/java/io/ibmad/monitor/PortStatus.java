package io.ibmad.monitor;

import io.ibmad.failure.IbmadException;
import io.ibmad.internal.inspection.Inspection;
import io.ibmad.internal.rates.Offsets;
import io.ibmad.internal.rates.ReadingTable;
import org.jspecify.annotations.Nullable;

/**
 * All that a sample says of a port, apart from its counters. This seldom changes, so samples share it.
 *
 * @param setAside a reading of one row that is shown in place of the port's row, and will not be compared
 * @param speaksForCable whether this is the one end under which its cable is reported
 */
record PortStatus(
        Wiring wiring,
        PortSample.Quality quality,
        Offsets offsets,
        @Nullable ReadingTable setAside,
        long discontinuities,
        @Nullable IbmadException failure,
        boolean speaksForCable,
        Cabling.Expected expected,
        Inspection inspection) {}
