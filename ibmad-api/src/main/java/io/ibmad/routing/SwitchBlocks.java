package io.ibmad.routing;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.forwarding.MulticastTable;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which blocks a switch's tables have, and how they fit together. Asking for one past the end can fail. */
record SwitchBlocks(Guid guid, int portCount, SwitchInfo info) {
    private static final int FIRST_MULTICAST = Lid.FIRST_MULTICAST.value();

    List<Integer> unicastModifiers() {
        List<Integer> modifiers = new ArrayList<>();
        for (int lid = 0; lid <= info.lastUnicastLid(); lid += LinearForwardingBlock.ENTRIES) {
            modifiers.add(LinearForwardingBlock.modifier(new Lid(lid)));
        }
        return modifiers;
    }

    /** The blocks that hold the groups from {@code first}, which starts a block or equals {@code last}, to {@code last}. */
    List<Integer> multicastModifiers(int first, int last) {
        List<Integer> modifiers = new ArrayList<>();
        for (int lid = first; lid <= Math.min(last, info.lastMulticastLid()); lid += MulticastForwardingBlock.ENTRIES) {
            for (int port = 0; port <= portCount; port += MulticastForwardingBlock.PORTS_PER_MASK) {
                modifiers.add(MulticastForwardingBlock.modifier(new Lid(lid), port));
            }
        }
        return modifiers;
    }

    List<Integer> multicastModifiers() {
        return multicastModifiers(FIRST_MULTICAST, info.lastMulticastLid());
    }

    UnicastTable unicast(List<Integer> modifiers, List<LinearForwardingBlock> blocks) {
        byte[] ports = new byte[info.lastUnicastLid() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            int first = LinearForwardingBlock.firstLidOf(modifiers.get(i));
            int count = Math.min(LinearForwardingBlock.ENTRIES, ports.length - first);
            System.arraycopy(blocks.get(i).ports(), 0, ports, first, count);
        }
        return UnicastTable.of(guid, ports);
    }

    MulticastTable multicast(List<Integer> modifiers, List<MulticastForwardingBlock> blocks) {
        Map<Lid, BitSet> groups = new HashMap<>();
        for (int i = 0; i < blocks.size(); i++) {
            int lid = MulticastForwardingBlock.firstLidOf(modifiers.get(i));
            int firstPort = MulticastForwardingBlock.firstPortOf(modifiers.get(i));
            for (int mask : blocks.get(i).portMasks()) {
                for (int rest = lid <= info.lastMulticastLid() ? mask : 0; rest != 0; rest &= rest - 1) {
                    int port = firstPort + Integer.numberOfTrailingZeros(rest);
                    groups.computeIfAbsent(new Lid(lid), _ -> new BitSet()).set(port, port <= portCount);
                }
                lid++;
            }
        }
        return MulticastTable.of(guid, groups);
    }
}
