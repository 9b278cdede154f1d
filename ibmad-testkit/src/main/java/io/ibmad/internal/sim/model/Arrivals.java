package io.ibmad.internal.sim.model;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where packets arrived, since following the tables is most of a MAD's cost in a large fabric. Whatever
 * changes a LID, a port's state or a linear table must call {@link #forget}.
 */
final class Arrivals {
    private Map<Packet, Port> known = new HashMap<>();

    record Packet(Port source, int lid, boolean smp) {}

    @Nullable
    Port of(Packet packet, Function<Packet, @Nullable Port> follow) {
        return known.computeIfAbsent(packet, follow);
    }

    void forget() {
        if (!known.isEmpty()) {
            known = new HashMap<>();
        }
    }
}
