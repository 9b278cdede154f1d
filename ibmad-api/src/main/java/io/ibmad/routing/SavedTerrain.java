package io.ibmad.routing;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.failure.NotFoundException;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Optional;

/** Finds end ports in a topology. */
record SavedTerrain(Topology topology, ForwardingTables tables) implements Terrain {
    @Override
    public Place find(NodeAddress source) {
        return new SavedPlace(endPort(source), tables);
    }

    @Override
    public Walk walkTo(NodeAddress destination) {
        Port port = endPort(destination);
        return SavedPlace.walkTo(port, destination instanceof Lid lid ? lid : port.lid());
    }

    private Port endPort(NodeAddress address) {
        Optional<Port> found = switch (address) {
            case Lid lid -> topology.port(lid);
            case Guid guid -> topology.port(guid);
            case Gid gid -> topology.port(gid.guid());
            case DirectedRoute route -> topology.port(route);
        };
        return found.map(Port::endPort)
                .orElseThrow(() -> new NotFoundException(
                        "find",
                        address instanceof Lid ? "LID " + address : address.toString(),
                        "the topology has no such port, or several",
                        ""));
    }

    @Override
    public AdaptiveRouting adaptiveRouting(List<Place> places) {
        return AdaptiveRouting.NONE;
    }
}
