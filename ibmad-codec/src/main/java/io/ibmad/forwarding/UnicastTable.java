package io.ibmad.forwarding;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A switch's linear forwarding table: for each destination LID, the port that packets leave by. One byte a LID. */
public final class UnicastTable {
    /** The entry for a LID whose packets the switch drops. */
    public static final int NO_ROUTE = 0xff;

    /** The entry for a LID that a saved table leaves out, so that nothing is known of its route. */
    public static final int UNKNOWN = -1;

    private final Guid switchGuid;
    private final int firstLid;
    private final byte[] exitPorts;
    private final int top;
    private final int aboveTop;

    /** Takes over the entries from {@code firstLid} on. They may stop short of {@code top}. */
    UnicastTable(Guid switchGuid, int firstLid, byte[] exitPorts, int top, int aboveTop) {
        this.aboveTop = aboveTop;
        this.switchGuid = switchGuid;
        this.firstLid = firstLid;
        this.exitPorts = exitPorts;
        this.top = Numbers.checkRange("top LID", top, 0, Lid.LAST_UNICAST.value());
    }

    /**
     * Creates a whole table.
     *
     * @param exitPorts an unsigned entry for every LID from 0 to the top; it is copied
     */
    public static UnicastTable of(Guid switchGuid, byte[] exitPorts) {
        return new UnicastTable(switchGuid, 0, exitPorts.clone(), exitPorts.length - 1, NO_ROUTE);
    }

    /** The node GUID of the switch. */
    public Guid switchGuid() {
        return switchGuid;
    }

    /**
     * The highest LID in the table. On a switch that is LinearFDBTop, and higher LIDs have {@link #NO_ROUTE}. A tool's
     * listing may have been asked to stop early, so above its end they are {@link #UNKNOWN}.
     */
    public Lid top() {
        return new Lid(top);
    }

    /** The port that packets to {@code lid} leave by: 0 for the switch itself, {@link #NO_ROUTE} or {@link #UNKNOWN}. */
    public int exitPort(int lid) {
        int index = lid - firstLid;
        if (index >= 0 && index < exitPorts.length) {
            return Byte.toUnsignedInt(exitPorts[index]);
        }
        return lid > top ? aboveTop : UNKNOWN;
    }

    /** Two tables are equal if they have the same switch, the same top and the same entries up to it. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UnicastTable table
                && switchGuid.equals(table.switchGuid)
                && firstLid == table.firstLid
                && top == table.top
                && Arrays.equals(exitPorts, table.exitPorts);
    }

    @Override
    public int hashCode() {
        return 31 * switchGuid.hashCode() + Arrays.hashCode(exitPorts);
    }

    @Override
    public String toString() {
        return "unicast table of switch " + switchGuid + " up to LID " + top;
    }
}
