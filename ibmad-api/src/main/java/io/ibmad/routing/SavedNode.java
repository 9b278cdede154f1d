package io.ibmad.routing;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.link.PortState;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.Optional;

/** A port of a topology, with the tables that go with it. */
record SavedNode(Port at, ForwardingTables tables) implements TracedNode {
    @Override
    public Waypoint waypoint() {
        return Waypoint.of(at);
    }

    @Override
    public int portCount() {
        return at.node().portCount();
    }

    @Override
    public int exitPort(Lid destination) {
        return tables.unicast(at.node().guid())
                .map(table -> table.exitPort(destination.value()))
                .orElse(UnicastTable.UNKNOWN);
    }

    @Override
    public Optional<List<Integer>> exitPorts(Lid group) {
        return tables.multicast(at.node().guid())
                .filter(table -> table.covers(group))
                .map(table -> table.exitPorts(group));
    }

    @Override
    public Optional<Ending> obstacle(int port) {
        return obstacle(at.node().port(port));
    }

    static Optional<Ending> obstacle(Port exit) {
        // A file gives no port states, so its cables count as active.
        boolean active = exit.portInfo()
                .map(info -> info.portState().equals(PortState.ACTIVE))
                .orElse(exit.isUp());
        if (!active) {
            return Optional.of(exit.isStateUnknown() ? Ending.SILENT : Ending.LINK_DOWN);
        }
        return exit.number() != 0 && exit.peer().isEmpty() ? Optional.of(Ending.SILENT) : Optional.empty();
    }

    @Override
    public TracedNode beyond(int port) {
        return new SavedNode(at.node().port(port).peer().orElseThrow(), tables);
    }

    /** A walk to one of a port's LIDs. It looks for the port itself, since two ports can claim one LID. */
    static PacketWalk walkTo(Port endPort, Lid lid) {
        Guid node = endPort.node().guid();
        List<Integer> planes = endPort.planes().stream().map(Port::number).toList();
        return new PacketWalk(lid, at -> at.nodeGuid().equals(node) && (at.isSwitch() || planes.contains(at.port())));
    }
}
