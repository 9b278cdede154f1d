package io.ibmad.internal.health.counters;

import io.ibmad.internal.wording.Words;
import io.ibmad.pma.Counter;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What the error counters say about their cause. */
public final class ErrorCounters {
    /** Counted where damage on this very cable is first seen. */
    public static final Set<Counter> PHYSICAL = EnumSet.of(
            Counter.SYMBOL_ERRORS,
            Counter.LINK_ERROR_RECOVERIES,
            Counter.RCV_ERRORS,
            Counter.LOCAL_LINK_INTEGRITY_ERRORS,
            Counter.EXCESSIVE_BUFFER_OVERRUNS);

    static final List<Counter> ALL =
            Arrays.stream(Counter.values()).filter(Counter::isError).toList();

    private ErrorCounters() {}

    static String nextStep(Set<Counter> counters) {
        if (!Collections.disjoint(counters, PHYSICAL)) {
            return Words.SERVICE_CABLE;
        }
        return switch (Collections.min(counters)) {
            case LINK_DOWNED -> "Unless a device at either end restarts often, replace the cable.";
            case RCV_REMOTE_PHYSICAL_ERRORS -> "Look for a bad cable earlier on the packets' way.";
            case RCV_SWITCH_RELAY_ERRORS -> "Check the routes: packets arrive for LIDs that the switch cannot forward.";
            case XMIT_CONSTRAINT_ERRORS, RCV_CONSTRAINT_ERRORS -> "Look for a host that sends in the wrong partition.";
            case VL15_DROPPED, QP1_DROPPED -> "Look for a tool that sends management packets too fast.";
            default -> "Look for a slow or restarting receiver beyond this port.";
        };
    }
}
