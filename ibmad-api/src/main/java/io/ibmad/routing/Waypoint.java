package io.ibmad.routing;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidRange;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.PortInfo;
import io.ibmad.text.Text;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;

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
    /** Describes a port of a topology. */
    public static Waypoint of(Port port) {
        Node node = port.node();
        Guid portGuid = port.guid().orElse(new Guid(0));
        return new Waypoint(node.type(), node.guid(), node.name(), port.number(), portGuid, port.lid(), port.lmc());
    }

    /** Describes the end port that gave these answers: port 0 of a switch, or else the port that was asked. */
    static Waypoint of(NodeInfo node, NodeDescription description, PortInfo endPort) {
        return new Waypoint(
                node.nodeType(),
                node.nodeGuid(),
                Text.printable(description.text()),
                node.isSwitch() ? 0 : node.localPortNum(),
                node.portGuid(),
                endPort.lid(),
                endPort.lmc());
    }

    /** Whether the node is a switch. */
    public boolean isSwitch() {
        return type.equals(NodeType.SWITCH);
    }

    /** Whether the port has this among its LIDs. */
    public boolean owns(Lid other) {
        return new LidRange(lid, lmc).contains(other);
    }

    /** Prints the node's name in quotes and its GUID. */
    @Override
    public String toString() {
        return "\"" + name + "\" (" + nodeGuid + ")";
    }
}
