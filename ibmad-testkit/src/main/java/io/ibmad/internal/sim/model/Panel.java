package io.ibmad.internal.sim.model;

import io.ibmad.internal.register.SwitchChip;
import io.ibmad.link.LinkSpeed;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a node's ports are wired to its chip's local ports and to its modules. Local ports run the other way than port
 * numbers, so that a reader which confuses the two reads the wrong port.
 */
public record Panel(Node node, SwitchChip chip, boolean isSplit) {
    private static final int LANES_OF_PORT = 4;

    /** A Quantum or Quantum-2 has split ports if it has cables beyond those of its front panel. */
    public static Panel of(Node node) {
        SwitchChip chip = SwitchChip.of(node.deviceId());
        int beyond = chip.unsplitPorts + 1;
        boolean splits = node.isSwitch() && (chip == SwitchChip.QUANTUM || chip == SwitchChip.QUANTUM_2);
        return new Panel(
                node,
                chip,
                splits && (node.portCount() > beyond || (node.portCount() == beyond && hasCable(node.port(beyond)))));
    }

    /** The port after the last one of the front panel leads to the SHARP node, within the chip. */
    private static boolean hasCable(Port port) {
        Port peer = port.peer();
        return peer != null && !peer.node.description().endsWith("Aggregation Node");
    }

    /** Whether the node has access registers. A switch with more ports than its chip can have has none. */
    public boolean hasRegisters() {
        return node.isMellanox()
                && node.reaches(LinkSpeed.HDR)
                && (!node.isSwitch() || node.portCount() <= connectors() + 1);
    }

    /** The port that a local port serves, if any. */
    public @Nullable Port port(int localPort) {
        int number = localPort;
        if (node.isSwitch()) {
            int step = chip.highestLocalPort / connectors();
            number = (localPort - 1) % step == 0 ? connectors() - (localPort - 1) / step : 0;
        }
        return localPort > 0 && number > 0 && node.hasPort(number) ? node.port(number) : null;
    }

    public int lanes() {
        return isSplit ? LANES_OF_PORT / 2 : LANES_OF_PORT;
    }

    public int portsInModule() {
        return node.isSwitch() ? chip.portsInCage * (isSplit ? 2 : 1) : 1;
    }

    /** The module of a port, from 0. */
    public int module(int port) {
        return (port - 1) / portsInModule();
    }

    /** The module's lane that is a port's lane 0. */
    public int firstLane(int port) {
        return (port - 1) % portsInModule() * lanes();
    }

    /** The ports that share a port's module, itself included. */
    public List<Port> sharing(Port port) {
        int first = module(port.number) * portsInModule() + 1;
        return IntStream.range(first, first + portsInModule())
                .filter(node::hasPort)
                .mapToObj(node::port)
                .toList();
    }

    private int connectors() {
        return chip.unsplitPorts * (isSplit ? 2 : 1);
    }
}
