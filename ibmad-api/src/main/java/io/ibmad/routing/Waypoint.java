package io.ibmad.routing;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.smp.NodeType;

/**
 * A node on a route, and the port that the route meets it at.
 *
 * @param type switch, channel adapter or router
 * @param nodeGuid the node's identity
 * @param name what to call the node, safe to print
 * @param port the port's number; 0 for a switch that a route starts at
 * @param portGuid the port's GUID, which on a switch is that of port 0; 0 if a saved topology does not say
 * @param lid the port's base LID, which on a switch is that of port 0
 * @param lmc the port owns 2<sup>lmc</sup> LIDs from its base
 */
public record Waypoint(NodeType type, Guid nodeGuid, String name, int port, Guid portGuid, Lid lid, int lmc) {
    /** Whether the node is a switch. */
    public boolean isSwitch() {
        return type.equals(NodeType.SWITCH);
    }

    /** Whether the port has this among its LIDs. */
    public boolean owns(Lid other) {
        return lid.isUnicast() && other.value() >= lid.value() && other.value() < lid.value() + (1 << lmc);
    }

    /** Prints the node's name in quotes and its GUID. */
    @Override
    public String toString() {
        return "\"" + name + "\" (" + nodeGuid + ")";
    }
}
