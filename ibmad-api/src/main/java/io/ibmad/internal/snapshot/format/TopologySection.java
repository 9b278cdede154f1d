package io.ibmad.internal.snapshot.format;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.LidPort;
import io.ibmad.internal.discovery.Assembly;
import io.ibmad.internal.snapshot.Failure;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Node;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The topology in a snapshot. It is a section of its own, so that it loads without the answers. */
final class TopologySection {
    private static final List<LinkSpeed.Family> FAMILIES = List.of(
            LinkSpeed.Family.LEGACY, LinkSpeed.Family.MELLANOX, LinkSpeed.Family.EXTENDED, LinkSpeed.Family.EXTENDED_2);

    /** What a port's PortInfo does not say about its speed. */
    private static final int FDR10_SUPPORTED = 1;

    private static final int FDR10_ENABLED = 2;
    private static final int FDR10_ACTIVE = 4;
    private static final int SPEED_UNKNOWN = 8;

    private static final int UNKNOWN_PEER = 0;
    private static final int UNANSWERED = 1;
    private static final int DUPLICATE_GUID = 2;
    private static final int UNRECORDED = 3;
    private static final List<Gap.Unknown> UNKNOWNS = List.of(Gap.Unknown.PEER, Gap.Unknown.STATE, Gap.Unknown.DETAILS);

    private TopologySection() {}

    static void write(Topology topology, Output out) {
        out.list(topology.nodes(), node -> writeNode(node, out));
        out.list(
                topology.links(),
                link -> out.number(link.first().node().index())
                        .number(link.first().number())
                        .number(link.second().node().index())
                        .number(link.second().number()));
        out.optional(topology.origin().map(Port::id), out::port);
        out.list(topology.gaps(), gap -> writeGap(gap, out));
        out.optional(topology.withoutSmps().map(Failure::of), out::failure);
    }

    static Topology read(Input in) {
        TopologyBuilder topology = Topology.builder();
        List<NodeBuilder> nodes = in.list(TopologyBuilder.MAX_NODES, () -> readNode(in, topology));
        for (int left = in.upTo(TopologyBuilder.MAX_PORTS); left > 0; left--) {
            PortBuilder first = nodes.get(in.upTo(nodes.size() - 1)).port(in.upTo(LidPort.MAX_PORT));
            first.connect(nodes.get(in.upTo(nodes.size() - 1)).port(in.upTo(LidPort.MAX_PORT)));
        }
        if (in.flag()) {
            topology.origin(readPort(in, topology));
        }
        for (int left = in.upTo(TopologyBuilder.MAX_PORTS); left > 0; left--) {
            topology.gap(readGap(in, readPort(in, topology).id()));
        }
        if (in.flag()) {
            topology.withoutSmps(in.failure().toException());
        }
        return topology.build();
    }

    private static PortBuilder readPort(Input in, TopologyBuilder topology) {
        PortId id = in.port();
        return topology.node(id.node()).port(id.number());
    }

    private static void writeNode(Node node, Output out) {
        out.number(node.type().code())
                .number(node.guid().value())
                .number(node.portCount())
                .text(node.description())
                .number(node.vendorId())
                .number(node.deviceId())
                .number(node.systemGuid().map(Guid::value).orElse(0L))
                .flag(node.hasEnhancedPort0())
                .attribute(node.nodeInfo())
                .optional(node.route(), out::route)
                .attribute(node.switchInfo());
        for (int number = node.isSwitch() ? 0 : 1; number <= node.portCount(); number++) {
            Port port = node.port(number);
            if (port.endPort() == port) {
                out.optional(port.guid(), guid -> out.number(guid.value()))
                        .number(port.lid().value())
                        .number(port.lmc())
                        .optional(port.route(), out::route);
            }
            out.attribute(port.portInfo());
            if (port.linkStatus().isPresent()) {
                out.number(speedFlags(port.linkStatus().get()));
            } else {
                out.optional(port.width(), width -> out.number(width.code()))
                        .optional(
                                port.speed(),
                                speed -> out.number(FAMILIES.indexOf(speed.family()))
                                        .number(speed.code()));
            }
        }
    }

    private static NodeBuilder readNode(Input in, TopologyBuilder topology) {
        NodeType type = NodeType.of(in.upTo(0xff));
        Guid guid = new Guid(in.number());
        int portCount = in.upTo(LidPort.MAX_PORT);
        NodeBuilder node = topology.add(type, guid, portCount)
                .description(in.text())
                .device(in.upTo(0xffffff), in.upTo(0xffff))
                .systemGuid(new Guid(in.number()))
                .enhancedPort0(in.flag());
        NodeInfo nodeInfo = in.attribute(NodeInfo.TYPE);
        DirectedRoute route = in.flag() ? in.route() : null;
        if (nodeInfo != null) {
            node.nodeInfo(nodeInfo, route);
        }
        SwitchInfo switchInfo = in.attribute(SwitchInfo.TYPE);
        if (switchInfo != null) {
            node.switchInfo(switchInfo);
        }
        boolean isSwitch = type.equals(NodeType.SWITCH);
        PortInfo endPort = null;
        for (int number = isSwitch ? 0 : 1; number <= portCount; number++) {
            PortBuilder port = node.port(number);
            boolean isEndPort = number == 0 || !isSwitch;
            if (isEndPort) {
                readAddresses(in, port);
            }
            PortInfo info = in.attribute(PortInfo.TYPE);
            endPort = isEndPort ? info : endPort;
            if (info != null) {
                port.portInfo(info, status(info, endPort, in.upTo(0xff)));
            } else {
                readLink(in, port);
            }
        }
        return node;
    }

    private static void readAddresses(Input in, PortBuilder port) {
        if (in.flag()) {
            port.guid(new Guid(in.number()));
        }
        port.lid(in.lid(), in.upTo(7));
        if (in.flag()) {
            port.route(in.route());
        }
    }

    private static void readLink(Input in, PortBuilder port) {
        if (in.flag()) {
            port.width(LinkWidth.of(in.upTo(0xff)));
        }
        if (in.flag()) {
            port.speed(LinkSpeed.of(FAMILIES.get(in.upTo(FAMILIES.size() - 1)), in.upTo(0xff)));
        }
    }

    private static int speedFlags(LinkStatus link) {
        return (link.supported().speeds().contains(LinkSpeed.FDR10) ? FDR10_SUPPORTED : 0)
                | (link.enabled().speeds().contains(LinkSpeed.FDR10) ? FDR10_ENABLED : 0)
                | (link.speed().equals(LinkSpeed.FDR10) ? FDR10_ACTIVE : 0)
                | (link.isUp() && link.speed().equals(LinkSpeed.NONE) ? SPEED_UNKNOWN : 0);
    }

    /** The link is decoded anew, so that a later release reads a speed that this one does not know. */
    private static LinkStatus status(PortInfo info, @Nullable PortInfo endPort, int flags) {
        MellanoxExtendedPortInfo mellanox = flags == 0
                ? null
                : MellanoxExtendedPortInfo.TYPE
                        .builder()
                        .set(MellanoxExtendedPortInfo.LINK_SPEED_SUPPORTED, (flags & FDR10_SUPPORTED) != 0)
                        .set(MellanoxExtendedPortInfo.LINK_SPEED_ENABLED, (flags & FDR10_ENABLED) != 0)
                        .set(MellanoxExtendedPortInfo.LINK_SPEED_ACTIVE, (flags & FDR10_ACTIVE) != 0)
                        .build();
        LinkStatus link = Assembly.status(info, endPort, mellanox, false);
        return (flags & SPEED_UNKNOWN) == 0 ? link : link.withUnknownSpeed();
    }

    private static void writeGap(Gap gap, Output out) {
        out.port(gap.port());
        switch (gap) {
            case Gap.UnknownPeer peer ->
                out.number(UNKNOWN_PEER).route(peer.route()).failure(Failure.of(peer.cause()));
            case Gap.Unanswered node ->
                out.number(UNANSWERED).route(node.route()).failure(Failure.of(node.cause()));
            case Gap.DuplicateGuid duplicate ->
                out.number(DUPLICATE_GUID).number(duplicate.guid().value()).port(duplicate.first());
            case Gap.Unrecorded unrecorded -> out.number(UNRECORDED).number(UNKNOWNS.indexOf(unrecorded.what()));
        }
    }

    private static Gap readGap(Input in, PortId port) {
        return switch (in.upTo(UNRECORDED)) {
            case UNKNOWN_PEER ->
                new Gap.UnknownPeer(port, in.route(), in.failure().toException());
            case UNANSWERED -> new Gap.Unanswered(port, in.route(), in.failure().toException());
            case DUPLICATE_GUID -> new Gap.DuplicateGuid(port, new Guid(in.number()), in.port());
            default -> new Gap.Unrecorded(port, UNKNOWNS.get(in.upTo(UNKNOWNS.size() - 1)));
        };
    }
}
