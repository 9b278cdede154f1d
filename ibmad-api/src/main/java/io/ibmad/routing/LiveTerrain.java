package io.ibmad.routing;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PortAddress;
import io.ibmad.failure.NotFoundException;
import io.ibmad.smp.PortInfo;
import java.util.List;

/** Finds end ports in a live fabric. */
record LiveTerrain(Fabric fabric) implements Terrain {
    /** A port with an address is found by following the tables to it from the local port. */
    @Override
    public Place find(NodeAddress source) {
        if (source instanceof DirectedRoute route) {
            return LivePlace.at(fabric.subnet(), route);
        }
        Walk.Result approach = walkTo(source).unicast(LivePlace.at(fabric.subnet(), DirectedRoute.LOCAL));
        if (!approach.trace().arrived()) {
            throw new NotFoundException(
                    "reach",
                    "the source of the trace",
                    "the way " + approach.trace(),
                    "Check its address, or give it as a directed route");
        }
        LivePlace found = (LivePlace) approach.place();
        return found.waypoint().isSwitch() ? found.atPort(0) : found;
    }

    @Override
    public Walk walkTo(NodeAddress destination) {
        Lid lid = switch (destination) {
            case DirectedRoute route ->
                fabric.subnet().get(PortInfo.TYPE, route).lid();
            case PortAddress port -> fabric.administration().lid(port);
        };
        return new Walk(lid, waypoint -> waypoint.owns(lid));
    }

    @Override
    public AdaptiveRouting adaptiveRouting(List<Place> places) {
        return AdaptiveRoutingReader.read(
                fabric.subnet(), places.stream().map(LivePlace.class::cast).toList());
    }
}
