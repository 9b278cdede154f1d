package io.ibmad.routing;

import io.ibmad.SubnetManagement;
import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.link.PortState;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A node of a live fabric. It is asked by directed route, so that broken tables cannot hide it. */
record LiveNode(SubnetManagement subnet, DirectedRoute route, NodeInfo node, Waypoint waypoint) implements TracedNode {
    /** Meets the node at the end of a route: a switch at port 0, and any other at the port that the route enters by. */
    static LiveNode at(SubnetManagement subnet, DirectedRoute route) {
        NodeInfo node = subnet.get(NodeInfo.TYPE, route);
        if (!node.hasPort(node.localPortNum())) {
            throw new MalformedMadException(
                    "get NodeInfo of",
                    "route " + route,
                    "the node says that it was reached at port " + node.localPortNum() + " of " + node.numPorts());
        }
        Waypoint waypoint =
                Waypoint.of(node, subnet.get(NodeDescription.TYPE, route), subnet.get(PortInfo.TYPE, route));
        return new LiveNode(subnet, route, node, waypoint);
    }

    /** The same node, met at another port. */
    LiveNode atPort(int port) {
        Waypoint w = waypoint;
        return new LiveNode(
                subnet,
                route,
                node,
                new Waypoint(w.type(), w.nodeGuid(), w.name(), port, w.portGuid(), w.lid(), w.lmc()));
    }

    @Override
    public int portCount() {
        return node.numPorts();
    }

    @Override
    public int exitPort(Lid destination) {
        if (destination.value() > blocks().info().lastUnicastLid()) {
            return UnicastTable.NO_ROUTE;
        }
        byte[] ports = subnet.get(LinearForwardingBlock.TYPE, route, LinearForwardingBlock.modifier(destination))
                .ports();
        return Byte.toUnsignedInt(ports[destination.value() % LinearForwardingBlock.ENTRIES]);
    }

    @Override
    public Optional<List<Integer>> exitPorts(Lid group) {
        SwitchBlocks blocks = blocks();
        List<Integer> modifiers = blocks.multicastModifiers(group.value(), group.value());
        List<MulticastForwardingBlock> masks = modifiers.stream()
                .map(modifier -> subnet.get(MulticastForwardingBlock.TYPE, route, modifier))
                .toList();
        return Optional.of(blocks.multicast(modifiers, masks).exitPorts(group));
    }

    @Override
    public Optional<Ending> obstacle(int port) {
        if (!subnet.get(PortInfo.TYPE, route, port).portState().equals(PortState.ACTIVE)) {
            return Optional.of(Ending.LINK_DOWN);
        }
        return route.hopCount() == DirectedRoute.MAX_HOPS && !leadsBack(port)
                ? Optional.of(Ending.TOO_FAR)
                : Optional.empty();
    }

    @Override
    public TracedNode beyond(int port) {
        if (!leadsBack(port)) {
            LiveNode next = at(subnet, route.then(port));
            return next.atPort(next.node.localPortNum());
        }
        int hops = route.hopCount();
        DirectedRoute shorter =
                DirectedRoute.of(IntStream.range(1, hops).map(route::exitPort).toArray());
        return at(subnet, route.start().map(shorter::startingAt).orElse(shorter))
                .atPort(route.exitPort(hops));
    }

    /** An adapter forwards no directed route, so the only way on from a remote one is to drop the last hop. */
    private boolean leadsBack(int port) {
        return route.hopCount() > 0 && (!node.isSwitch() || port == node.localPortNum());
    }

    private SwitchBlocks blocks() {
        return new SwitchBlocks(node.nodeGuid(), node.numPorts(), subnet.get(SwitchInfo.TYPE, route));
    }
}
