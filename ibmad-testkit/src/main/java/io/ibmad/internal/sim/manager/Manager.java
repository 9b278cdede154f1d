package io.ibmad.internal.sim.manager;

import io.ibmad.address.Lid;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Routes;
import io.ibmad.internal.sim.model.Subnet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The subnet manager. It configures what it can reach by writing the model directly, and sends no SMPs. */
public final class Manager {
    private final Subnet subnet;

    /** Where the master runs; null while there is none. */
    public @Nullable Port master;

    /** The LMC that it gives to adapters. */
    public int lmc;

    public Manager(Subnet subnet) {
        this.subnet = subnet;
    }

    /** Gives LIDs to ports without one, activates links and programs the switches. */
    public void sweep() {
        if (master == null) {
            return;
        }
        Set<Port> reached = reach(master);
        List<Port> endPorts = new ArrayList<>();
        for (Node node : subnet.nodes) {
            node.endPorts().stream().filter(reached::contains).forEach(endPorts::add);
        }
        assignLids(endPorts);
        int top = 0;
        for (Port port : endPorts) {
            port.smLid = master.lid;
            top = Math.max(top, port.lid + (1 << port.lmc) - 1);
            for (Port each : port.node.isSwitch() ? port.node.ports() : List.of(port)) {
                if (each.state.isUp()) {
                    each.state = each.ceiling;
                }
            }
        }
        @Nullable Port[] owners = new Port[Math.min(top, Lid.LAST_UNICAST.value()) + 1];
        for (Port port : endPorts.reversed()) {
            for (int lid = port.lid; port.owns(lid) && lid < owners.length; lid++) {
                owners[lid] = port;
            }
        }
        subnet.routes = new Routes(subnet.switches, owners);
    }

    private static Set<Port> reach(Port start) {
        Set<Port> reached = new HashSet<>();
        ArrayDeque<Port> queue = new ArrayDeque<>();
        if (start.state.isUp()) {
            reached.add(start);
            queue.add(start);
        }
        for (Port end = queue.poll(); end != null; end = queue.poll()) {
            for (Port exit : end.node.isSwitch() ? end.node.ports() : List.of(end)) {
                Port peer = exit.link();
                if (peer != null && reached.add(peer.endPort()) && peer.node.isSwitch()) {
                    queue.add(peer.endPort());
                }
            }
        }
        return reached;
    }

    private void assignLids(List<Port> endPorts) {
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
            if (port.lid == 0) {
                port.lmc = port.node.isSwitch() ? 0 : lmc;
                int size = 1 << port.lmc;
                int lid = cursors[port.lmc];
                while (!taken.get(lid, lid + size).isEmpty()) {
                    lid += size;
                }
                if (lid + size - 1 > Lid.LAST_UNICAST.value()) {
                    throw new IllegalArgumentException("the fabric needs more than the 49,151 unicast LIDs");
                }
                taken.set(lid, lid + size);
                cursors[port.lmc] = lid + size;
                port.lid = lid;
            }
        }
    }
}
