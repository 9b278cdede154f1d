package io.ibmad.internal.sim.model;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shortest-path forwarding tables for the links and LIDs of one moment. Written out they would take switches times
 * LIDs, so an entry is worked out when it is asked for, from the distances between switches. Those are found for 64
 * destinations at once, one bit for each, and kept modulo three, which is enough to tell a nearer neighbour.
 */
public final class Routes {
    private static final int BATCH = Long.SIZE;
    private static final int MOST_RECENT = 1 << 14;

    private final @Nullable Port[] owners;

    /** For each LID, the switch port that its packets leave the switches by. */
    private final @Nullable Port[] lastHops;

    private final int[][] neighbours;
    private final byte[][] neighbourPorts;

    /** By batch, then distance modulo three, then switch: the destinations of the batch at that distance. */
    private final long[] @Nullable [][] distances;

    /** Recent entries, each in the place that its switch and LID hash to: the switch, the LID and the port. */
    private final long[] recent;

    private final byte[] choices = new byte[256];

    /** Routes over the active links to the end ports in {@code owners}, which is indexed by LID. */
    public Routes(List<Node> switches, @Nullable Port[] owners) {
        this.owners = owners;
        lastHops = new Port[owners.length];
        for (int lid = 0; lid < owners.length; lid++) {
            Port owner = owners[lid];
            Port last = owner == null || owner.node.isSwitch() ? owner : owner.link();
            lastHops[lid] = last != null && last.node.isSwitch() ? last : null;
        }
        neighbours = new int[switches.size()][];
        neighbourPorts = new byte[switches.size()][];
        int[] found = new int[choices.length];
        for (Node node : switches) {
            int count = 0;
            for (Port port : node.ports()) {
                Port peer = port.link();
                if (peer != null && peer.node.isSwitch() && port.state.isActive() && peer.state.isActive()) {
                    found[count] = peer.node.switchIndex;
                    choices[count++] = (byte) port.number;
                }
            }
            neighbours[node.switchIndex] = Arrays.copyOf(found, count);
            neighbourPorts[node.switchIndex] = Arrays.copyOf(choices, count);
        }
        recent = new long[Integer.highestOneBit(Math.clamp(16L * switches.size(), 1, MOST_RECENT))];
        distances = new long[Math.ceilDiv(switches.size(), BATCH)][][];
    }

    /** The highest LID that has an entry. */
    public int top() {
        return owners.length - 1;
    }

    /** The end port that had this LID when the tables were made. */
    public @Nullable Port owner(int lid) {
        return lid < owners.length ? owners[lid] : null;
    }

    int exitPort(Node node, int lid) {
        long key = (node.switchIndex + 1L) << Short.SIZE | lid;
        int place = (node.switchIndex * 7919 + lid) & (recent.length - 1);
        if (recent[place] >>> Byte.SIZE != key) {
            recent[place] = key << Byte.SIZE | choose(node, lid);
        }
        return (int) recent[place] & 0xff;
    }

    private int choose(Node node, int lid) {
        Port last = lid < lastHops.length ? lastHops[lid] : null;
        if (last == null) {
            return LinearTable.NO_ROUTE;
        }
        if (last.node.equals(node)) {
            return last.number;
        }
        long[][] rings = rings(last.node.switchIndex / BATCH);
        long destination = 1L << last.node.switchIndex;
        for (int ring = 0; ring < rings.length; ring++) {
            if ((rings[ring][node.switchIndex] & destination) != 0) {
                long[] nearer = rings[(ring + 2) % 3];
                int[] around = neighbours[node.switchIndex];
                int count = 0;
                for (int i = 0; i < around.length; i++) {
                    if ((nearer[around[i]] & destination) != 0) {
                        choices[count++] = neighbourPorts[node.switchIndex][i];
                    }
                }
                // Consecutive LIDs take consecutive ports, and those that share a port part again at the next switch.
                return Byte.toUnsignedInt(choices[(lid + ring * (lid / count)) % count]);
            }
        }
        return LinearTable.NO_ROUTE;
    }

    private long[][] rings(int batch) {
        long[][] rings = distances[batch];
        if (rings == null) {
            rings = search(batch * BATCH);
            distances[batch] = rings;
        }
        return rings;
    }

    private long[][] search(int first) {
        int size = neighbours.length;
        long[][] rings = new long[3][size];
        long[] seen = new long[size];
        long[] frontier = new long[size];
        long[] next = new long[size];
        for (int node = first; node < Math.min(size, first + BATCH); node++) {
            frontier[node] = 1L << node;
        }
        boolean growing = true;
        for (int distance = 0; growing; distance++) {
            growing = false;
            for (int node = 0; node < size; node++) {
                long fresh = frontier[node] & ~seen[node];
                frontier[node] = 0;
                if (fresh != 0) {
                    growing = true;
                    seen[node] |= fresh;
                    rings[distance % 3][node] |= fresh;
                    for (int neighbour : neighbours[node]) {
                        next[neighbour] |= fresh;
                    }
                }
            }
            long[] emptied = frontier;
            frontier = next;
            next = emptied;
        }
        return rings;
    }
}
