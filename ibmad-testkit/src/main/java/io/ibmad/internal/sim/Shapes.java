package io.ibmad.internal.sim;

import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.smp.NodeType;
import io.ibmad.testkit.device.DeviceProfile;
import java.util.Arrays;

/** Adds the nodes and cables of the usual topologies to a subnet: hosts first, so that host n gets LID n + 1. */
public final class Shapes {
    private static final int MAX_NODES = Lid.LAST_UNICAST.value();

    private final Subnet subnet;
    private final DeviceProfile profile;

    public Shapes(Subnet subnet, DeviceProfile profile) {
        this.subnet = subnet;
        this.profile = profile;
    }

    /** A non-blocking fat tree: two levels while they hold the hosts, else three. */
    public void fatTree(int hosts, int radix) {
        int half = Numbers.checkRange("radix", radix, 2, 254) / 2;
        Numbers.checkRange("host count", hosts, 1, Math.min(MAX_NODES, radix * half * half));
        join(edge("leaf", Math.ceilDiv(hosts, half), radix, hosts, half), radix);
    }

    /** A fat tree in which adapter n of each host of a group is on the group's leaf n. */
    public void railOptimised(int hosts, int rails, int radix) {
        int half = Numbers.checkRange("radix", radix, 2, 254) / 2;
        Numbers.checkRange("rail count", rails, 1, radix * half);
        Numbers.checkRange("host count", hosts, 1, Math.min(MAX_NODES / rails, radix * half / rails * half));
        Node[] adapters = new Node[hosts * rails];
        Arrays.setAll(adapters, i -> adapter("gpu" + padded(i / rails + 1, 3), i % rails));
        Node[] leaves = switches("leaf", Math.ceilDiv(hosts, half) * rails, radix);
        for (int i = 0; i < adapters.length; i++) {
            int host = i / rails;
            cable(adapters[i], 0, leaves[host / half * rails + i % rails], host % half);
        }
        join(leaves, radix);
    }

    /** Adds the spines, and cores if they are needed, above the upper half of the ports of some leaves. */
    private void join(Node[] leaves, int radix) {
        int half = radix / 2;
        int pods = leaves.length <= radix ? 1 : Math.ceilDiv(leaves.length, half);
        int leavesPerPod = pods == 1 ? radix : half;
        Node[] spines = switches("spine", pods * half, radix);
        for (int leaf = 0; leaf < leaves.length; leaf++) {
            for (int up = 0; up < half; up++) {
                cable(leaves[leaf], half + up, spines[leaf / leavesPerPod * half + up], leaf % leavesPerPod);
            }
        }
        if (pods == 1) {
            return;
        }
        int bundle = radix / pods;
        int coresPerPlane = Math.ceilDiv(half, bundle);
        Node[] cores = switches("core", half * coresPerPlane, radix);
        for (int spine = 0; spine < spines.length; spine++) {
            for (int up = 0; up < half; up++) {
                Node core = cores[spine % half * coresPerPlane + up / bundle];
                cable(spines[spine], half + up, core, spine / half * bundle + up % bundle);
            }
        }
    }

    /** After its hosts, each switch has a forward and a backward port for each dimension. */
    public void torus(int hostsPerSwitch, int... sides) {
        Numbers.checkRange("dimension count", sides.length, 1, 16);
        int count = 1;
        for (int side : sides) {
            count = checkCount((long) count * Numbers.checkRange("side", side, 2, MAX_NODES));
        }
        Node[] switches = edge(count, 2 * sides.length, hostsPerSwitch);
        for (int dimension = 0, stride = 1; dimension < sides.length; stride *= sides[dimension++]) {
            int port = hostsPerSwitch + 2 * dimension;
            for (int i = 0; i < count; i++) {
                boolean last = i / stride % sides[dimension] == sides[dimension] - 1;
                cable(switches[i], port, switches[last ? i - (sides[dimension] - 1) * stride : i + stride], port + 1);
            }
        }
    }

    /** Groups whose switches are all joined, with one cable between any two groups. */
    public void dragonfly(int groups, int groupSize, int hostsPerSwitch) {
        int count = checkCount((long) Numbers.checkRange("group count", groups, 1, MAX_NODES)
                * Numbers.checkRange("switches per group", groupSize, 1, 254));
        int firstGlobal = hostsPerSwitch + groupSize - 1;
        Node[] switches = edge(count, groupSize - 1 + Math.ceilDiv(groups - 1, groupSize), hostsPerSwitch);
        for (int group = 0; group < groups; group++) {
            int base = group * groupSize;
            for (int a = 0; a < groupSize; a++) {
                for (int b = a + 1; b < groupSize; b++) {
                    cable(switches[base + a], hostsPerSwitch + b - 1, switches[base + b], hostsPerSwitch + a);
                }
            }
            for (int other = group + 1; other < groups; other++) {
                cable(
                        switches[base + (other - 1) % groupSize],
                        firstGlobal + (other - 1) / groupSize,
                        switches[other * groupSize + group % groupSize],
                        firstGlobal + group / groupSize);
            }
        }
    }

    private Node[] edge(int count, int switchPorts, int hostsPerSwitch) {
        Numbers.checkRange("hosts per switch", hostsPerSwitch, 0, 254);
        int hosts = checkCount((long) count * (hostsPerSwitch + 1)) - count;
        return edge("switch", count, hostsPerSwitch + switchPorts, hosts, hostsPerSwitch);
    }

    private Node[] edge(String prefix, int count, int radix, int hostCount, int hostsPerSwitch) {
        Node[] hosts = new Node[hostCount];
        Arrays.setAll(hosts, i -> adapter("node" + padded(i, 5), 0));
        Node[] switches = switches(prefix, count, radix);
        for (int i = 0; i < hostCount; i++) {
            cable(hosts[i], 0, switches[i / hostsPerSwitch], i % hostsPerSwitch);
        }
        return switches;
    }

    private Node adapter(String host, int number) {
        return subnet.add(NodeType.CHANNEL_ADAPTER, host + " mlx5_" + number, 1, profile);
    }

    private Node[] switches(String prefix, int count, int radix) {
        Node[] switches = new Node[count];
        Arrays.setAll(switches, i -> subnet.add(NodeType.SWITCH, prefix + padded(i, 4), radix, profile));
        return switches;
    }

    /** Joins two ports, each counted from 0. */
    private static void cable(Node a, int aIndex, Node b, int bIndex) {
        Subnet.cable(a.port(aIndex + 1), b.port(bIndex + 1));
    }

    private static int checkCount(long nodes) {
        if (nodes > MAX_NODES) {
            throw new IllegalArgumentException("the fabric needs more than the 49,151 unicast LIDs");
        }
        return (int) nodes;
    }

    private static String padded(int number, int digits) {
        String text = Integer.toString(number);
        return "0".repeat(Math.max(0, digits - text.length())) + text;
    }
}
