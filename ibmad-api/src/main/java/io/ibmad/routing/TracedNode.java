package io.ibmad.routing;

import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.forwarding.UnicastTable;
import java.util.List;
import java.util.Optional;

/** A node that a {@link PacketWalk} has reached, in a live or saved fabric. A live one throws if it is silent. */
interface TracedNode {
    Waypoint waypoint();

    int portCount();

    /** This switch's entry for the LID, as {@link UnicastTable#exitPort} gives it. */
    int exitPort(Lid destination) throws IbmadException;

    /** This switch's ports for the group; empty if its table is not at hand. */
    Optional<List<Integer>> exitPorts(Lid group) throws IbmadException;

    /** Why the cable in this port cannot be followed, if so. */
    Optional<Ending> obstacle(int port) throws IbmadException;

    /** The other end of the cable in a port that has no obstacle. */
    TracedNode beyond(int port) throws IbmadException;
}
