package io.ibmad.routing;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.failure.NotFoundException;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.topology.Topology;

/**
 * Follows the way that packets take between two end ports, each named by LID, port GUID, GID or directed route. A way
 * that ends early is a {@link Trace} like any other; only an end that cannot be found is an exception.
 */
public final class Tracer {
    private final TracedFabric fabric;

    private Tracer(TracedFabric fabric) {
        this.fabric = fabric;
    }

    /**
     * Traces by asking each node on the way, by directed route. The source is found by following the tables to it from
     * the local port, unless it is given as a directed route. A GUID or GID needs the subnet administrator. A switch
     * that ignores the question of adaptive routing is not asked again by this tracer.
     */
    public static Tracer live(Fabric fabric) {
        return new Tracer(new TracedFabric.Live(fabric));
    }

    /** Traces through tables read earlier. A directed route starts at the topology's origin. */
    public static Tracer saved(Topology topology, ForwardingTables tables) {
        return new Tracer(new TracedFabric.Saved(topology, tables));
    }

    /**
     * Follows the unicast route. With an LMC each LID has its own: any other kind of address means the base LID.
     *
     * @throws NotFoundException if there is no such port, or the destination has no LID
     */
    public Trace trace(NodeAddress source, NodeAddress destination) {
        PacketWalk.Result result = walk(source, destination).unicast(fabric.find(source));
        return result.trace().with(fabric.adaptiveRouting(result.passed()));
    }

    /**
     * Follows a packet sent to a multicast group until a copy reaches {@code destination}. If none does, the trace is
     * the first branch that could not be followed; or, if all could, it ends at the first switch with no route.
     *
     * @throws NotFoundException if there is no such port, or the destination has no LID
     */
    public Trace traceMulticast(NodeAddress source, NodeAddress destination, Lid group) {
        if (!group.isMulticast()) {
            throw new IllegalArgumentException(
                    Numbers.hex(group.value(), 4) + " is not a multicast LID: it must be 0xc000 to 0xfffe");
        }
        return walk(source, destination).multicast(fabric.find(source), group).trace();
    }

    private PacketWalk walk(NodeAddress source, NodeAddress destination) {
        requireUnicast(source);
        requireUnicast(destination);
        return fabric.walkTo(destination);
    }

    private static void requireUnicast(NodeAddress address) {
        if (address instanceof Lid lid) {
            Lid.unicast(lid.value());
        }
    }
}
