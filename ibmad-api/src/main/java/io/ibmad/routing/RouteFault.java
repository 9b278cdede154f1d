package io.ibmad.routing;

import io.ibmad.topology.Port;

/**
 * All routes that end early at one place for one reason.
 *
 * @param reason never {@link Ending#ARRIVED}
 * @param at the port that they should leave by, which for a loop is one of its ports; or port 0 of a switch whose table
 *     gives them no such port
 * @param routes how many there are
 * @param example one of them
 */
public record RouteFault(Ending reason, Port at, long routes, Trace example) {
    /** Prints reason, place and count. */
    @Override
    public String toString() {
        return reason.description() + " at " + (at.number() == 0 ? at.node() : at) + ": " + routes
                + (routes == 1 ? " route" : " routes") + ", such as from " + example.source() + " to LID "
                + example.destination();
    }
}
