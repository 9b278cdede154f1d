package io.ibmad.forwarding;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.internal.codec.Numbers;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A switch's multicast forwarding table: for each group's LID, the ports that get a copy of its packets. */
public final class MulticastTable {
    private final Guid switchGuid;
    private final int firstLid;
    private final int lastLid;
    private final SortedMap<Lid, BitSet> masks = new TreeMap<>();

    MulticastTable(Guid switchGuid, int firstLid, int lastLid, Map<Lid, BitSet> portMasks) {
        this.switchGuid = switchGuid;
        this.firstLid = firstLid;
        this.lastLid = lastLid;
        portMasks.forEach((group, mask) -> {
            if (!group.isMulticast()) {
                throw new IllegalArgumentException(Numbers.hex(group.value(), 4) + " is not a multicast LID");
            }
            if (!mask.isEmpty()) {
                Numbers.checkRange("port", mask.length() - 1, 0, LidPort.MAX_PORT);
                masks.put(group, (BitSet) mask.clone());
            }
        });
    }

    /**
     * Creates a whole table.
     *
     * @param portMasks for each multicast LID, a set bit for each port number; they are copied
     */
    public static MulticastTable of(Guid switchGuid, Map<Lid, BitSet> portMasks) {
        return new MulticastTable(switchGuid, Lid.FIRST_MULTICAST.value(), Lid.PERMISSIVE.value(), portMasks);
    }

    /** The node GUID of the switch. */
    public Guid switchGuid() {
        return switchGuid;
    }

    /** The LIDs of the groups that the switch forwards to any port, in ascending order. */
    public List<Lid> groups() {
        return List.copyOf(masks.keySet());
    }

    /** The group's ports in ascending order, where 0 is the switch itself. A packet is never sent back where it came in. */
    public List<Integer> exitPorts(Lid group) {
        BitSet mask = masks.get(group);
        return mask == null ? List.of() : mask.stream().boxed().toList();
    }

    /** Whether the table says anything about this group. A saved one does only within the range that was listed. */
    public boolean covers(Lid group) {
        return group.value() >= firstLid && group.value() <= lastLid;
    }

    /** Two tables are equal if they have the same switch, and the same ports for the same groups. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MulticastTable table
                && switchGuid.equals(table.switchGuid)
                && masks.equals(table.masks);
    }

    @Override
    public int hashCode() {
        return 31 * switchGuid.hashCode() + masks.hashCode();
    }

    @Override
    public String toString() {
        return "multicast table of switch " + switchGuid + " with " + masks.size() + " groups";
    }
}
