package io.ibmad.internal.sim.manager;

import io.ibmad.address.Lid;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** How the subnet manager hands out LIDs. */
final class Lids {
    private static final int LAST = Lid.LAST_UNICAST.value();

    private Lids() {}

    /** Gives each port without a LID the lowest free block of its size. */
    static void assign(Subnet subnet, Collection<Port> endPorts, int lmc) {
        BitSet taken = new BitSet();
        taken.set(0);
        for (Node node : subnet.nodes) {
            for (Port port : node.endPorts()) {
                if (port.lid != 0) {
                    taken.set(port.lid, port.lid + (1 << port.lmc));
                }
            }
        }
        // One cursor for each size of block, so that no LID is looked at twice.
        int[] cursors = new int[8];
        for (Port port : endPorts) {
            if (port.lid == 0 && port.lidFaults == 0) {
                port.lmc = port.node.isSwitch() ? 0 : lmc;
                int size = 1 << port.lmc;
                int lid = cursors[port.lmc];
                while (!taken.get(lid, lid + size).isEmpty()) {
                    lid += size;
                }
                if (lid + size - 1 > LAST) {
                    throw new IllegalArgumentException("the fabric needs more than the 49,151 unicast LIDs");
                }
                taken.set(lid, lid + size);
                cursors[port.lmc] = lid + size;
                port.lid = lid;
            }
        }
    }

    /** The port of each LID up to the highest in use. Of two ports with one LID, the first gets the routes. */
    static @Nullable Port[] owners(Collection<Port> endPorts) {
        @Nullable Port[] owners = new Port[LAST + 1];
        int top = 0;
        for (Port port : endPorts) {
            for (int lid = port.lid; port.lidFaults == 0 && port.owns(lid) && lid <= LAST; lid++) {
                owners[lid] = owners[lid] == null ? port : owners[lid];
                top = Math.max(top, lid);
            }
        }
        return Arrays.copyOf(owners, top + 1);
    }
}
