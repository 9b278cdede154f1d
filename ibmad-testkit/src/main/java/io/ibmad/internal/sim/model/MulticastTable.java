package io.ibmad.internal.sim.model;

import io.ibmad.smp.table.MulticastForwardingBlock;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** The multicast forwarding table of one switch. */
public final class MulticastTable {
    /** MulticastFDBCap: how many multicast LIDs it has room for. */
    public static final int CAPACITY = 8192;

    private final Map<Integer, BitSet> exits = new HashMap<>(0);
    private int top;

    MulticastTable() {}

    /** MulticastFDBTop, which is 0 until a subnet manager sets it. */
    public int top() {
        return top;
    }

    public void setTop(int top) {
        this.top = top;
    }

    /** Makes a port an exit for a multicast LID, or no longer one. */
    public void set(int lid, int port, boolean isExit) {
        if (isExit) {
            exits.computeIfAbsent(lid, _ -> new BitSet()).set(port);
        } else if (exits.containsKey(lid)) {
            exits.get(lid).clear(port);
        }
    }

    /** One bit for each of 16 ports. */
    public int mask(int lid, int firstPort) {
        BitSet ports = exits.get(lid);
        int mask = 0;
        for (int bit = 0; ports != null && bit < MulticastForwardingBlock.PORTS_PER_MASK; bit++) {
            mask |= ports.get(firstPort + bit) ? 1 << bit : 0;
        }
        return mask;
    }

    public void clear(int lid) {
        exits.remove(lid);
    }

    public void clear() {
        exits.clear();
        top = 0;
    }
}
