package io.ibmad.routing;

import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The way that a packet takes, as far as it could be followed.
 *
 * @param source where it starts
 * @param destination the LID of the port that it should reach
 * @param hops one for each cable crossed; after a loop, the last leads to a switch met before
 * @param ending whether it arrives, and why not
 * @param blockedPort the port of the {@link #last()} node that it could not be followed through, if that ended it
 * @param cause the failed request behind {@link Ending#SILENT} in a live trace
 * @param adaptiveRouting which of the switches on the way may choose another port; only a live unicast trace asks
 */
public record Trace(
        Waypoint source,
        Lid destination,
        List<Hop> hops,
        Ending ending,
        OptionalInt blockedPort,
        Optional<IbmadException> cause,
        AdaptiveRouting adaptiveRouting) {
    /**
     * The crossing of one cable.
     *
     * @param exitPort the port of the previous node
     * @param to the other end
     */
    public record Hop(int exitPort, Waypoint to) {}

    /** Copies the hops. */
    public Trace {
        hops = List.copyOf(hops);
    }

    Trace with(AdaptiveRouting found) {
        return new Trace(source, destination, hops, ending, blockedPort, cause, found);
    }

    /** Whether the packet reaches its destination. */
    public boolean arrived() {
        return ending == Ending.ARRIVED;
    }

    /** The last node reached. */
    public Waypoint last() {
        return hops.isEmpty() ? source : hops.getLast().to();
    }

    /** Says in one line how and where the route ends. */
    @Override
    public String toString() {
        return "from " + source + " to LID " + destination + ": " + ending.description()
                + (blockedPort.isPresent() ? " through port " + blockedPort.getAsInt() + " of " : " at ") + last()
                + ", after " + hops.size() + (hops.size() == 1 ? " hop" : " hops")
                + (adaptiveRouting.enabled().isEmpty() ? "" : ", on one route of many");
    }
}
