package io.ibmad.internal.sim.model;

import io.ibmad.smp.table.LinearForwardingBlock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The unicast forwarding table of one switch. It keeps what it was last given, whatever becomes of the subnet manager.
 * Blocks that a Set wrote lie over routes that the built-in manager loaded, which the switches share to save memory.
 */
public final class LinearTable {
    /** The entry of a LID without a route. */
    public static final int NO_ROUTE = 0xff;

    private static final int BLOCK = LinearForwardingBlock.ENTRIES;
    private static final byte[] @Nullable [] NO_BLOCKS = {};

    private final Node node;
    private @Nullable Routes routes;
    private byte[] @Nullable [] blocks = NO_BLOCKS;
    private int top;

    /** For each LID that faults keep wrong, their ports, oldest first. */
    private final Map<Integer, List<Integer>> misroutes = new HashMap<>(0);

    LinearTable(Node node) {
        this.node = node;
    }

    /** LinearFDBTop: the highest LID that the switch forwards. */
    public int top() {
        return top;
    }

    public void setTop(int top) {
        this.top = top;
        node.forwarding.forget();
    }

    /** Replaces the whole table. */
    public void load(Routes loaded) {
        routes = loaded;
        blocks = NO_BLOCKS;
        setTop(loaded.top());
    }

    /** Replaces one block, whose bytes it takes over. The top stays where it is. */
    public void write(int block, byte[] ports) {
        if (block >= blocks.length) {
            blocks = Arrays.copyOf(blocks, Math.max(block + 1, 2 * blocks.length));
        }
        blocks[block] = ports;
        node.forwarding.forget();
    }

    public byte[] read(int block) {
        byte[] ports = new byte[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            ports[i] = (byte) entry(block * BLOCK + i);
        }
        return ports;
    }

    /** Keeps an entry at this port whatever is written, until the returned action is run. */
    public Runnable misroute(int lid, Integer port) {
        misroutes.put(lid, Lists.plus(misroutes.getOrDefault(lid, List.of()), port));
        node.forwarding.forget();
        return () -> {
            misroutes.computeIfPresent(lid, (_, ports) -> ports.size() == 1 ? null : Lists.minus(ports, port));
            node.forwarding.forget();
        };
    }

    /** The port that a packet for this LID leaves by. */
    int exitPort(int lid) {
        return lid > top ? NO_ROUTE : entry(lid);
    }

    void restart() {
        routes = null;
        blocks = NO_BLOCKS;
        setTop(0);
    }

    private int entry(int lid) {
        List<Integer> wrong = misroutes.isEmpty() ? null : misroutes.get(lid);
        if (wrong != null) {
            return wrong.getLast();
        }
        byte[] written = lid / BLOCK < blocks.length ? blocks[lid / BLOCK] : null;
        if (written != null) {
            return Byte.toUnsignedInt(written[lid % BLOCK]);
        }
        return routes == null ? NO_ROUTE : routes.exitPort(node, lid);
    }
}
