package io.ibmad.smp.table;

import io.ibmad.internal.codec.Numbers;
import java.util.List;

/**
 * How a port shares its link among virtual lanes: two tables, each served in a round.
 *
 * @param low the whole low-priority table
 * @param high the whole high-priority table
 */
public record VlArbitration(List<Turn> low, List<Turn> high) {
    /** Copies the tables. */
    public VlArbitration {
        low = List.copyOf(low);
        high = List.copyOf(high);
    }

    /**
     * One entry of a table.
     *
     * @param lane the virtual lane whose turn it is
     * @param weight how much it may send, in units of 64 bytes; 0 skips the entry
     */
    public record Turn(int lane, int weight) {
        /** Refuses a lane above 15 and a weight above 255. */
        public Turn {
            Numbers.checkRange("virtual lane", lane, 0, 15);
            Numbers.checkRange("weight", weight, 0, 255);
        }
    }
}
