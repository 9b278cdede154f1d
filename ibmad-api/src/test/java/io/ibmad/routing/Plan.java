package io.ibmad.routing;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.MulticastTable;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A fabric and its tables, written by hand. A node's GUID is its first LID, and a port's GUID is 0x10000 more. */
final class Plan {
    static final Lid GROUP = Lid.FIRST_MULTICAST;

    final TopologyBuilder builder = Topology.builder();
    final Map<Integer, byte[]> unicast = new TreeMap<>();
    final Map<Integer, BitSet> multicast = new TreeMap<>();
    private final int top;

    Plan(int top) {
        this.top = top;
    }

    /**
     * Switches 1 to n with host 10 + i on port 1 of switch i. Port 2 leads to the next switch's port 3, and routes take
     * the shorter way. Every host is in {@link #GROUP}, whose tree leaves out the cable from the last switch.
     */
    static Plan ring(int n) {
        return ring(n, 4, 10 + n);
    }

    static Plan ring(int n, int ports, int top) {
        Plan plan = new Plan(top);
        for (int i = 1; i <= n; i++) {
            plan.addSwitch(i, ports);
            plan.addHost(10 + i, 0).connect(plan.port(i, 1));
            plan.group(i, 1, i < n ? 2 : 1, i > 1 ? 3 : 1);
        }
        for (int i = 1; i <= n; i++) {
            plan.port(i, 2).connect(plan.port(i % n + 1, 3));
            for (int to = 1; to <= n; to++) {
                int way = Math.floorMod(to - i, n) <= n / 2 ? 2 : 3;
                plan.route(i, to, to == i ? 0 : way).route(i, 10 + to, to == i ? 1 : way);
            }
        }
        plan.builder.origin(plan.port(11, 1));
        return plan;
    }

    void addSwitch(int lid, int ports) {
        NodeBuilder node = builder.add(NodeType.SWITCH, new Guid(lid), ports).description("switch" + lid);
        node.port(0).lid(new Lid(lid), 0);
        byte[] table = new byte[top + 1];
        Arrays.fill(table, (byte) UnicastTable.NO_ROUTE);
        unicast.put(lid, table);
    }

    PortBuilder addHost(int lid, int lmc) {
        NodeBuilder node =
                builder.add(NodeType.CHANNEL_ADAPTER, new Guid(lid), 1).description("host" + lid);
        return node.port(1).guid(new Guid(0x10000 + lid)).lid(new Lid(lid), lmc);
    }

    PortBuilder port(int node, int number) {
        return builder.node(new Guid(node)).port(number);
    }

    Plan route(int at, int lid, int port) {
        unicast.get(at)[lid] = (byte) port;
        return this;
    }

    Plan group(int at, int... ports) {
        BitSet mask = new BitSet();
        Arrays.stream(ports).forEach(mask::set);
        multicast.put(at, mask);
        return this;
    }

    ForwardingTables tables() {
        List<UnicastTable> linear = new ArrayList<>();
        List<MulticastTable> groups = new ArrayList<>();
        unicast.forEach((at, ports) -> linear.add(UnicastTable.of(new Guid(at), ports)));
        multicast.forEach((at, mask) -> groups.add(MulticastTable.of(new Guid(at), Map.of(GROUP, mask))));
        return ForwardingTables.of(linear, groups);
    }

    Tracer tracer() {
        return Tracer.saved(builder.build(), tables());
    }

    RouteAnalysis analysis() {
        return RouteAnalysis.of(builder.build(), tables());
    }
}
