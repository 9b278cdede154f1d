package io.ibmad.internal.sim;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.sim.agent.Attributes;
import io.ibmad.internal.sim.model.LinkMode;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.wire.SimulatedTransport;
import io.ibmad.smp.NodeType;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.LocalPort.LinkLayer;
import io.ibmad.transport.MadTransport;
import java.util.List;
import java.util.Optional;

/** A simulated node as Linux would show it under a name. */
public record HostDevice(String name, Simulation simulation, Node node, Kind kind) {
    /** The name of an adapter that the test has not named. */
    public static final String DEFAULT_NAME = "sim0";

    private static final int IWARP_NODE_TYPE = 4;

    public enum Kind {
        INFINIBAND(LinkLayer.INFINIBAND),
        GENERAL_SERVICES(LinkLayer.INFINIBAND),
        SUBNET_MANAGEMENT(LinkLayer.INFINIBAND),
        ROCE(LinkLayer.ETHERNET),
        IWARP(LinkLayer.IWARP),
        BROKEN(LinkLayer.UNKNOWN);

        final LinkLayer linkLayer;

        Kind(LinkLayer linkLayer) {
            this.linkLayer = linkLayer;
        }
    }

    /** Opens an end port of an InfiniBand adapter with the default name. */
    public static MadTransport open(Simulation simulation, Port port) {
        return new HostDevice(DEFAULT_NAME, simulation, port.node, Kind.INFINIBAND).open(port);
    }

    public boolean has(int port) {
        return kind != Kind.BROKEN && node.hasPort(port) && node.port(port).isEndPort();
    }

    public MadTransport open(Port port) {
        return simulation.scheduler.call(() -> {
            if (node.isRemoved()) {
                throw new PortUnavailableException(
                        PortUnavailableException.Reason.UNKNOWN_PORT, "open", name, "the adapter has been removed", "");
            }
            return new SimulatedTransport(simulation.network, port, () -> describe(port));
        });
    }

    /** Empty while the adapter is removed. */
    public Optional<Adapter> describe() {
        boolean broken = kind == Kind.BROKEN;
        return simulation.scheduler.call(() -> node.isRemoved()
                ? Optional.empty()
                : Optional.of(new Adapter(
                        name,
                        kind == Kind.IWARP ? NodeType.of(IWARP_NODE_TYPE) : node.type,
                        "MT" + node.deviceId(),
                        node.profile().model().firmware(),
                        "0",
                        new Guid(node.guid()),
                        new Guid(node.systemImageGuid()),
                        broken
                                ? List.of()
                                : node.endPorts().stream().map(this::describe).toList(),
                        broken ? List.of(name + " port 1 cannot be read: Invalid argument") : List.of())));
    }

    private LocalPort describe(Port port) {
        boolean hasLids = kind.linkLayer == LinkLayer.INFINIBAND;
        PortInfo info = Attributes.portInfo(port, port.number);
        long capabilities = switch (kind) {
            case GENERAL_SERVICES -> info.capabilityMask() | PortCapability.SM_DISABLED.bit();
            case SUBNET_MANAGEMENT -> info.capabilityMask() & ~PortCapability.COMMUNICATION_MANAGEMENT.bit();
            default -> hasLids ? info.capabilityMask() : PortCapability.COMMUNICATION_MANAGEMENT.bit();
        };
        LinkMode mode = port.mode();
        String rate = mode.nominalGbps() + " Gb/sec (" + mode.width().lanes() + "X " + mode.speed() + ")";
        return new LocalPort(
                name,
                port.number,
                kind.linkLayer,
                port.state(),
                port.physicalState(),
                rate.replace(".0 ", " "),
                hasLids ? info.lid() : Lid.NONE,
                port.lmc(),
                hasLids ? info.masterSmLid() : Lid.NONE,
                info.masterSmSl(),
                new Gid(info.gidPrefix(), port.guid()),
                (int) capabilities);
    }
}
