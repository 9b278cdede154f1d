package io.ibmad.routing;

import io.ibmad.address.Guid;
import io.ibmad.failure.IbmadException;
import io.ibmad.forwarding.ForwardingTables;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The result of reading every switch's table.
 *
 * @param tables the tables that were read whole
 * @param missed why each other switch's was not, by node GUID
 */
public record TableSweep(ForwardingTables tables, SortedMap<Guid, IbmadException> missed) {
    /** Copies the failures. */
    public TableSweep {
        missed = Collections.unmodifiableSortedMap(new TreeMap<>(missed));
    }
}
