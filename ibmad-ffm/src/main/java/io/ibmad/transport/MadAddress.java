package io.ibmad.transport;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * The far end of a MAD: where it goes, or where it came from. A response goes to the address of its request.
 *
 * @param lid the remote port, or the permissive LID for a directed route from the local node
 * @param queuePair 0 for subnet management, and 1 for all else unless redirected
 * @param serviceLevel 0 to 15
 * @param pathBits which of the local port's LIDs is ours, when its LMC gives it several
 * @param pKey the partition, which the transport looks up in the port's table, or {@link #DEFAULT_P_KEY}
 * @param globalRoute null unless the packet has a global route header
 */
public record MadAddress(
        Lid lid,
        int queuePair,
        int serviceLevel,
        int pathBits,
        int pKey,
        @Nullable GlobalRoute globalRoute) {
    /** Leaves the choice to the transport: 0xffff if the port has it, else 0x7fff, else its table's first entry. */
    public static final int DEFAULT_P_KEY = 0;

    /** Refuses values that do not fit their fields. */
    public MadAddress {
        Numbers.checkRange("queue pair", queuePair, 0, 0xffffff);
        Numbers.checkRange("service level", serviceLevel, 0, 15);
        Numbers.checkRange("path bits", pathBits, 0, 0x7f);
        Numbers.checkRange("P_Key", pKey, 0, 0xffff);
    }

    /** The subnet management agent at a LID. */
    public static MadAddress subnetManagement(Lid lid) {
        return new MadAddress(lid, 0, 0, 0, DEFAULT_P_KEY, null);
    }

    /** The general services agents (SA, PMA, vendor) at a LID. */
    public static MadAddress generalServices(Lid lid, int serviceLevel, int pKey) {
        return new MadAddress(lid, 1, serviceLevel, 0, pKey, null);
    }

    /** This address with a global route header. */
    public MadAddress with(GlobalRoute route) {
        return new MadAddress(lid, queuePair, serviceLevel, pathBits, pKey, route);
    }

    /**
     * What a global route header needs.
     *
     * @param gid the remote port
     * @param gidIndex which of the local port's GIDs is ours
     * @param hopLimit how many routers the packet may cross
     * @param trafficClass 8 bits
     * @param flowLabel 20 bits
     */
    public record GlobalRoute(Gid gid, int gidIndex, int hopLimit, int trafficClass, int flowLabel) {
        /** Refuses values that do not fit their fields. */
        public GlobalRoute {
            Numbers.checkRange("GID index", gidIndex, 0, 0xff);
            Numbers.checkRange("hop limit", hopLimit, 0, 0xff);
            Numbers.checkRange("traffic class", trafficClass, 0, 0xff);
            Numbers.checkRange("flow label", flowLabel, 0, 0xfffff);
        }

        /** The route from the local port's first GID, with no limit on hops. */
        public static GlobalRoute to(Gid gid) {
            return new GlobalRoute(gid, 0, 0xff, 0, 0);
        }
    }
}
