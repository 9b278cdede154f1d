package io.ibmad;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidRange;

/**
 * The addresses of a port of an adapter or router, or of port 0 of a switch.
 *
 * @param lid the base LID
 * @param lmc the port owns two to this power LIDs
 * @param gid the subnet prefix and the port GUID
 */
public record EndPort(Lid lid, int lmc, Gid gid) {
    /** The port GUID. */
    public Guid guid() {
        return gid.guid();
    }

    /** The highest LID of the port. A port ignores the lowest {@code lmc} bits of a LID. */
    public Lid lastLid() {
        return new LidRange(lid, lmc).last();
    }
}
