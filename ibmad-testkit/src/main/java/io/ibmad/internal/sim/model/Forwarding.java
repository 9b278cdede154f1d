package io.ibmad.internal.sim.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows packets along the linear tables and the cables. That is most of a MAD's cost in a large fabric, so it remembers
 * where they arrived. Whatever changes a LID, a port's state or a linear table must call {@link #forget}.
 */
public final class Forwarding {
    private static final int MAX_HOPS = 255;

    private @Nullable Arrival[] known = {};

    /** How often {@link #forget} has been called. An arrival with a lower count is out of date. */
    private long changes;

    private record Arrival(Port source, int lid, boolean smp, long changes, Port at) {}

    Forwarding() {}

    /**
     * The port by which a packet from an end port enters its destination, or null if it is dropped.
     *
     * @param smp whether the packet may cross links that are up but not active
     */
    public @Nullable Port arrival(Port source, int lid, boolean smp) {
        int index = indexOf(source.lid(), lid, smp);
        if (index >= known.length) {
            known = Arrays.copyOf(known, 2 * index + 1);
        }
        Arrival last = known[index];
        if (last != null
                && last.changes == changes
                && last.source.equals(source)
                && last.lid == lid
                && last.smp == smp) {
            return last.at;
        }
        Port at = walk(source, lid, smp, null);
        if (at != null) {
            known[index] = new Arrival(source, lid, smp, changes, at);
        }
        return at;
    }

    /** The ports that a data packet from an end port leaves by, in order, if it arrives. */
    public static Optional<List<Port>> exits(Port source, int lid) {
        List<Port> exits = new ArrayList<>();
        return walk(source, lid, false, exits) == null ? Optional.empty() : Optional.of(exits);
    }

    void forget() {
        changes++;
    }

    private static @Nullable Port walk(Port source, int lid, boolean smp, @Nullable List<Port> exits) {
        if (source.owns(lid)) {
            return smp || source.state.isActive() ? source : null;
        }
        Port at = source;
        for (int hops = 0; hops < MAX_HOPS; hops++) {
            Port exit = at;
            if (at.node.isSwitch()) {
                int number = at.node.linearTable().exitPort(lid);
                if (number == 0 || !at.node.hasPort(number)) {
                    return number == 0 && at.endPort().owns(lid) ? at : null;
                }
                exit = at.node.port(number);
            }
            at = exit.link();
            if (at == null || !(smp || (exit.state.isActive() && at.state.isActive()))) {
                return null;
            }
            if (exits != null) {
                exits.add(exit);
            }
            if (!at.node.isSwitch()) {
                return at.owns(lid) ? at : null;
            }
        }
        return null;
    }

    /** The four kinds of packet between one requester and one agent lie side by side, apart from any other agent's. */
    private static int indexOf(int from, int to, boolean smp) {
        return 4 * (from + to) + (from < to ? 2 : 0) + (smp ? 1 : 0);
    }
}
