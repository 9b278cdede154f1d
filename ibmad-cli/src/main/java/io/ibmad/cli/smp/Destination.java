package io.ibmad.cli.smp;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PortAddress;

/**
 * A node, with the name that infiniband-diags gives it in headings.
 *
 * @param address a LID or a directed route
 * @param lid where the request is sent to first; none for a purely directed route
 */
record Destination(NodeAddress address, Lid lid, String name) {
    static Destination of(NodeAddress address, Fabric fabric) {
        if (address instanceof DirectedRoute route) {
            return ofRoute(route, fabric);
        }
        Lid lid = address instanceof Lid given ? given : fabric.administration().lid((PortAddress) address);
        return new Destination(lid, lid, "Lid " + lid);
    }

    private static Destination ofRoute(DirectedRoute route, Fabric fabric) {
        StringBuilder hops = new StringBuilder("; dlid " + Lid.PERMISSIVE + "; 0");
        for (int hop = 1; hop <= route.hopCount(); hop++) {
            hops.append(',').append(route.exitPort(hop));
        }
        return route.start()
                .map(start -> new Destination(
                        route,
                        start,
                        "Lid " + start + " DR path slid " + fabric.localPort().lid() + hops))
                .orElseGet(() -> new Destination(route, Lid.NONE, "DR path slid " + Lid.PERMISSIVE + hops));
    }

    /** The node behind a port of this switch. */
    Destination behind(int port, Fabric fabric) {
        DirectedRoute here = address instanceof DirectedRoute route ? route : DirectedRoute.LOCAL.startingAt(lid);
        return of(here.then(port), fabric);
    }

    @Override
    public String toString() {
        return name;
    }
}
