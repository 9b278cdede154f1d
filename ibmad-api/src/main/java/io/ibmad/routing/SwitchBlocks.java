package io.ibmad.routing;

import io.ibmad.address.Lid;
import io.ibmad.forwarding.MulticastTable;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.smp.LinearForwardingBlock;
import io.ibmad.smp.MulticastForwardingBlock;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.SwitchInfo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which blocks a switch's tables have, and how they fit together. Asking for one past the end can fail. */
record SwitchBlocks(NodeInfo node, SwitchInfo info) {
    private static final int FIRST_MULTICAST = Lid.FIRST_MULTICAST.value();

    /** Switches do report a top outside their table. */
    int unicastTop() {
        return Math.clamp(info.linearFdbCap() - 1L, 0, Math.min(info.linearFdbTop(), Lid.LAST_UNICAST.value()));
    }

    /** A top of 0 means that the switch has no such field, and one just below the first LID that the table is empty. */
    int multicastTop() {
        int end = Math.min(FIRST_MULTICAST + info.multicastFdbCap(), Lid.PERMISSIVE.value()) - 1;
        return info.multicastFdbTop() < FIRST_MULTICAST - 1 ? end : Math.min(end, info.multicastFdbTop());
    }

    List<Integer> unicastModifiers() {
        List<Integer> modifiers = new ArrayList<>();
        for (int lid = 0; lid <= unicastTop(); lid += LinearForwardingBlock.ENTRIES) {
            modifiers.add(LinearForwardingBlock.modifier(new Lid(lid)));
        }
        return modifiers;
    }

    /** The blocks that hold the groups from {@code first}, which starts a block or equals {@code last}, to {@code last}. */
    List<Integer> multicastModifiers(int first, int last) {
        List<Integer> modifiers = new ArrayList<>();
        for (int lid = first; lid <= Math.min(last, multicastTop()); lid += MulticastForwardingBlock.ENTRIES) {
            for (int port = 0; port <= node.numPorts(); port += MulticastForwardingBlock.PORTS_PER_MASK) {
                modifiers.add(MulticastForwardingBlock.modifier(new Lid(lid), port));
            }
        }
        return modifiers;
    }

    List<Integer> multicastModifiers() {
        return multicastModifiers(FIRST_MULTICAST, multicastTop());
    }

    UnicastTable unicast(List<Integer> modifiers, List<LinearForwardingBlock> blocks) {
        byte[] ports = new byte[unicastTop() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            int first = LinearForwardingBlock.firstLidOf(modifiers.get(i));
            int count = Math.min(LinearForwardingBlock.ENTRIES, ports.length - first);
            System.arraycopy(blocks.get(i).ports(), 0, ports, first, count);
        }
        return UnicastTable.of(node.nodeGuid(), ports);
    }

    MulticastTable multicast(List<Integer> modifiers, List<MulticastForwardingBlock> blocks) {
        Map<Lid, BitSet> groups = new HashMap<>();
        for (int i = 0; i < blocks.size(); i++) {
            int lid = MulticastForwardingBlock.firstLidOf(modifiers.get(i));
            int firstPort = MulticastForwardingBlock.firstPortOf(modifiers.get(i));
            for (int mask : blocks.get(i).portMasks()) {
                for (int rest = lid <= multicastTop() ? mask : 0; rest != 0; rest &= rest - 1) {
                    int port = firstPort + Integer.numberOfTrailingZeros(rest);
                    groups.computeIfAbsent(new Lid(lid), _ -> new BitSet()).set(port, port <= node.numPorts());
                }
                lid++;
            }
        }
        return MulticastTable.of(node.nodeGuid(), groups);
    }
}
