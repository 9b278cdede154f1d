package io.ibmad.internal.routing;

import io.ibmad.Fabric;
import io.ibmad.failure.IbmadException;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Collection;
import java.util.List;

/**
 * The cables that traffic among some ports can take.
 *
 * @param links in the topology's order, the ports' own cables included
 * @param isAdaptive whether a switch on the way has adaptive routing on, or did not say. The links are then those of
 *     every shortest path, and else those that the forwarding tables choose.
 * @param missed why forwarding tables could not be read. If any could not, every shortest path is among the links too.
 */
public record UsedLinks(List<Link> links, boolean isAdaptive, List<IbmadException> missed) {
    /** Copies the lists. */
    public UsedLinks {
        links = List.copyOf(links);
        missed = List.copyOf(missed);
    }

    /** Finds the cables among these ports of end nodes. It asks only the switches on the way. */
    public static UsedLinks among(Fabric fabric, Topology topology, Collection<Port> endPorts) {
        return new UsedLinksSearch(fabric, topology, endPorts).run();
    }
}
