package io.ibmad.internal.sim.model;

import io.ibmad.address.Gid;
import io.ibmad.sa.record.McMemberRecord;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The multicast groups of a subnet, and the switches' tables, which are worked out anew when read after a change. */
public final class Multicast {
    public final Map<Gid, Group> groups = new LinkedHashMap<>();

    private final Subnet subnet;
    private final Map<Node, NavigableMap<Integer, BitSet>> tables = new HashMap<>();
    private boolean stale;

    /**
     * One group.
     *
     * @param parameters a record with no port and no join state
     * @param permanent whether it outlives its members
     * @param members the join state of each
     */
    public record Group(McMemberRecord parameters, boolean permanent, Map<Port, Integer> members) {}

    Multicast(Subnet subnet) {
        this.subnet = subnet;
    }

    public void changed() {
        stale = true;
    }

    /** A switch's exit ports by multicast LID. What is written here lasts until the next change. */
    public NavigableMap<Integer, BitSet> table(Node node) {
        if (stale) {
            stale = false;
            tables.clear();
            groups.values().forEach(this::program);
        }
        return tables.computeIfAbsent(node, _ -> new TreeMap<>());
    }

    /** The unicast routes of all members to one of them form a tree. */
    private void program(Group group) {
        int mlid = group.parameters.mlid().value();
        Port root = null;
        List<Port> exits = new ArrayList<>();
        for (Port member : group.members.keySet()) {
            root = root == null ? member : root;
            exits.clear();
            if (subnet.follow(member, root.lid, false, exits) != null) {
                exits.add(member);
                for (Port exit : exits) {
                    include(exit, mlid);
                    include(exit.peer, mlid);
                }
            }
        }
    }

    private void include(@Nullable Port port, int mlid) {
        if (port != null && port.node.isSwitch()) {
            table(port.node).computeIfAbsent(mlid, _ -> new BitSet()).set(port.number);
        }
    }
}
