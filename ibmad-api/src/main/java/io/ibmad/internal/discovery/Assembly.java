package io.ibmad.internal.discovery;

import static java.util.Objects.requireNonNull;

import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.Gap;
import io.ibmad.topology.NodeBuilder;
import io.ibmad.topology.PortBuilder;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Turns what a walk has seen into a topology. It runs on the caller's thread. */
public final class Assembly {
    private final TopologyBuilder topology = Topology.builder();

    private Assembly() {}

    static Topology of(Collection<SeenNode> nodes, SeenPort origin) {
        Assembly assembly = new Assembly();
        nodes.forEach(assembly::add);
        for (SeenNode node : nodes) {
            for (SeenPort port : node.ports) {
                assembly.connect(port);
            }
        }
        return assembly.topology.origin(assembly.builderOf(origin)).build();
    }

    private void add(SeenNode seen) {
        NodeBuilder node = topology.add(seen.info.nodeType(), seen.info.nodeGuid(), seen.info.numPorts())
                .nodeInfo(seen.info, seen.route)
                .description(seen.description);
        if (seen.switchInfo != null) {
            node.switchInfo(seen.switchInfo);
        }
        if (seen.firstFailure != null) {
            topology.gap(seen.firstFailure);
        }
        for (SeenPort port : seen.ports) {
            if (port.isOfTwin) {
                continue;
            }
            if (port.guid != null && port.route != null) {
                node.port(port.number).guid(port.guid).route(port.route);
            }
            if (port.info != null) {
                boolean fdr10Unknown = port.askedMellanox && port.mellanox == null && !seen.lacksFdr10;
                node.port(port.number)
                        .portInfo(port.info, status(port.info, port.endPortInfo(), port.mellanox, fdr10Unknown));
            }
        }
    }

    /**
     * Without the capabilities of the end port the speed fields cannot be read: an HDR link would pass for QDR.
     *
     * @param fdr10Unknown whether the device may have FDR10, and has not said whether this port uses it
     */
    public static LinkStatus status(
            PortInfo info,
            @Nullable PortInfo endPort,
            @Nullable MellanoxExtendedPortInfo mellanox,
            boolean fdr10Unknown) {
        if (endPort == null) {
            return new LinkStatus(
                    info.portState(),
                    info.physicalState(),
                    info.linkWidthActive(),
                    LinkSpeed.NONE,
                    LinkModes.NONE,
                    LinkModes.NONE);
        }
        LinkStatus link = info.link(endPort, mellanox);
        return fdr10Unknown && info.mayBeFdr10(endPort) ? link.withUnknownSpeed() : link;
    }

    private void connect(SeenPort port) {
        SeenPort peer = port.peer;
        if (peer == null) {
            if (port.probeFailure != null && !isLinkedFromFarEnd(port)) {
                topology.gap(port.probeFailure);
            }
        } else if (peer.isOfTwin) {
            PortId first = requireNonNull(peer.node.describedAt).id();
            topology.gap(new Gap.DuplicateGuid(port.id(), first.node(), first));
        } else if (port.isContradicted()) {
            topology.gap(new Gap.DuplicateGuid(port.id(), peer.node.info.nodeGuid(), peer.id()));
        } else {
            builderOf(port).connect(builderOf(peer));
        }
    }

    private static boolean isLinkedFromFarEnd(SeenPort port) {
        return port.foundFrom != null && !port.foundFrom.isContradicted();
    }

    private PortBuilder builderOf(SeenPort port) {
        return topology.node(port.node.info.nodeGuid()).port(port.number);
    }
}
