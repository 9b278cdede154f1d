package io.ibmad.internal.sim.manager;

import io.ibmad.address.Lid;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the subnet manager hands out LIDs. Like OpenSM it remembers them, so a port that restarts gets its own back. */
final class Lids {
    private static final int LAST = Lid.LAST_UNICAST.value();

    private final Subnet subnet;

    /** What each end port had when a sweep last reached it. */
    private final int[] knownLids;

    private final byte[] knownLmcs;

    Lids(Subnet subnet) {
        this.subnet = subnet;
        knownLids = new int[subnet.endPorts().size()];
        knownLmcs = new byte[knownLids.length];
    }

    /** The LID that a port had when a sweep last reached it, or 0. */
    int known(Port port) {
        return knownLids[port.endPortIndex()];
    }

    /** Gives each port without a LID the one that it had, or else the lowest free block of its size. */
    void assign(Collection<Port> endPorts, int lmc) {
        List<Port> lacking =
                endPorts.stream().filter(port -> port.assignedLid() == 0).toList();
        if (!lacking.isEmpty()) {
            assignFree(lacking, lmc);
        }
        endPorts.forEach(this::remember);
    }

    private void remember(Port port) {
        knownLids[port.endPortIndex()] = port.assignedLid();
        knownLmcs[port.endPortIndex()] = (byte) port.lmc();
    }

    private void assignFree(List<Port> lacking, int adapterLmc) {
        BitSet taken = taken();
        // One cursor for each size of block, so that no LID is looked at twice.
        int[] cursors = new int[8];
        for (Port port : lacking) {
            if (known(port) != 0) {
                port.assignLid(known(port), knownLmcs[port.endPortIndex()]);
                continue;
            }
            int lmc = port.node.isSwitch() ? 0 : adapterLmc;
            int size = 1 << lmc;
            int lid = cursors[lmc];
            while (!taken.get(lid, lid + size).isEmpty()) {
                lid += size;
            }
            if (lid + size - 1 > LAST) {
                throw new IllegalArgumentException("the fabric needs more than the 49,151 unicast LIDs");
            }
            taken.set(lid, lid + size);
            cursors[lmc] = lid + size;
            port.assignLid(lid, lmc);
        }
    }

    private BitSet taken() {
        BitSet taken = new BitSet();
        taken.set(0);
        for (Port port : subnet.endPorts()) {
            boolean has = port.assignedLid() != 0;
            int lid = has ? port.assignedLid() : known(port);
            taken.set(lid, lid + (1 << (has ? port.lmc() : knownLmcs[port.endPortIndex()])));
        }
        return taken;
    }

    /** Has two ports trade LIDs, unless one has none or a fault keeps it from taking another. */
    void swap(Port a, Port b) {
        if (!a.hasWrongLid() && !b.hasWrongLid() && a.lid() != 0 && b.lid() != 0) {
            int lid = a.lid();
            int lmc = a.lmc();
            a.assignLid(b.lid(), b.lmc());
            b.assignLid(lid, lmc);
            // A port that no sweep reaches would otherwise get its former LID back when it restarts.
            remember(a);
            remember(b);
        }
    }

    /** The port of each LID up to the highest in use. Of two ports with one LID, the first gets the routes. */
    static @Nullable Port[] owners(Collection<Port> endPorts) {
        @Nullable Port[] owners = new Port[LAST + 1];
        int top = 0;
        for (Port port : endPorts) {
            for (int lid = port.lid(); !port.hasWrongLid() && port.owns(lid) && lid <= LAST; lid++) {
                owners[lid] = owners[lid] == null ? port : owners[lid];
                top = Math.max(top, lid);
            }
        }
        return Arrays.copyOf(owners, top + 1);
    }
}
