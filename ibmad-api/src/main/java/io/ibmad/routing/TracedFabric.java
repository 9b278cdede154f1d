package io.ibmad.routing;

import io.ibmad.Fabric;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.PortAddress;
import io.ibmad.failure.NotFoundException;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Optional;

/** Finds the two ends of a trace, in a live fabric or a saved one. */
interface TracedFabric {
    TracedNode find(NodeAddress source);

    PacketWalk walkTo(NodeAddress destination);

    /** Asks the switches among these nodes whether they have adaptive routing on. */
    AdaptiveRouting adaptiveRouting(List<TracedNode> nodes);

    /** Finds end ports in a live fabric. */
    final class Live implements TracedFabric {

        private final Fabric fabric;
        private final AdaptiveRoutingReader adaptiveRouting;

        Live(Fabric fabric) {
            this.fabric = fabric;
            adaptiveRouting = new AdaptiveRoutingReader(fabric);
        }

        /** A port with an address is found by following the tables to it from the local port. */
        @Override
        public TracedNode find(NodeAddress source) {
            if (source instanceof DirectedRoute route) {
                return LiveNode.at(fabric.subnet(), route);
            }
            PacketWalk.Result approach = walkTo(source).unicast(LiveNode.at(fabric.subnet(), DirectedRoute.LOCAL));
            if (!approach.trace().arrived()) {
                throw new NotFoundException(
                        "reach",
                        "the source of the trace",
                        "the way " + approach.trace(),
                        "Check its address, or give it as a directed route");
            }
            LiveNode found = (LiveNode) approach.node();
            return found.waypoint().isSwitch() ? found.atPort(0) : found;
        }

        @Override
        public PacketWalk walkTo(NodeAddress destination) {
            Lid lid = switch (destination) {
                case DirectedRoute route ->
                    fabric.subnet().get(PortInfo.TYPE, route).lid();
                case PortAddress port -> fabric.administration().lid(port);
            };
            return new PacketWalk(lid, waypoint -> waypoint.owns(lid));
        }

        @Override
        public AdaptiveRouting adaptiveRouting(List<TracedNode> nodes) {
            return adaptiveRouting.onTrace(
                    nodes.stream().map(LiveNode.class::cast).toList());
        }
    }

    /** Finds end ports in a topology. */
    record Saved(Topology topology, ForwardingTables tables) implements TracedFabric {
        @Override
        public TracedNode find(NodeAddress source) {
            return new SavedNode(endPort(source), tables);
        }

        @Override
        public PacketWalk walkTo(NodeAddress destination) {
            Port port = endPort(destination);
            return SavedNode.walkTo(port, destination instanceof Lid lid ? lid : port.lid());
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
        public AdaptiveRouting adaptiveRouting(List<TracedNode> nodes) {
            return AdaptiveRouting.NONE;
        }
    }
}
