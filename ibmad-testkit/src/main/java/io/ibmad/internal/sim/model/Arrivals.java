package io.ibmad.internal.sim.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where packets arrived, since following the tables is most of a MAD's cost in a large fabric. Whatever
 * changes a LID, a port's state or a linear table must call {@link #forget}.
 */
final class Arrivals {
    private @Nullable Arrival[] known = {};

    /** How often all has been forgotten. An arrival of an earlier era no longer counts. */
    private long era;

    private record Arrival(Port source, int lid, boolean smp, long era, Port at) {}

    /** The port at which a packet arrives, or null if it is lost. */
    @Nullable
    Port of(Port source, int lid, boolean smp) {
        int place = placeOf(source.lid(), lid, smp);
        if (place >= known.length) {
            known = Arrays.copyOf(known, 2 * place + 1);
        }
        Arrival last = known[place];
        if (last != null && last.era == era && last.source.equals(source) && last.lid == lid && last.smp == smp) {
            return last.at;
        }
        Port at = Subnet.walk(source, lid, smp, null);
        if (at != null) {
            known[place] = new Arrival(source, lid, smp, era, at);
        }
        return at;
    }

    void forget() {
        era++;
    }

    /** The four kinds of packet between one requester and one agent lie side by side, apart from any other agent's. */
    private static int placeOf(int from, int to, boolean smp) {
        return 4 * (from + to) + (from < to ? 2 : 0) + (smp ? 1 : 0);
    }
}
