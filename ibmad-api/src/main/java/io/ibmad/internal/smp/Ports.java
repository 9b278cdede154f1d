package io.ibmad.internal.smp;

import io.ibmad.address.NodeAddress;
import io.ibmad.address.NodePort;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortAttributes;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import java.util.Optional;

/** Reads one port in the order that its attributes need, and knows which ports a request can reach. */
public final class Ports {
    private final SmpClient client;

    /** Reads through this client. */
    public Ports(SmpClient client) {
        this.client = client;
    }

    /** Reads the node, the end port, the port itself and its vendor attribute. */
    public PortAttributes read(NodePort port) {
        NodeAddress address = client.resolve(port.node());
        NodeInfo node = client.get(NodeInfo.TYPE, address, 0);
        if (port.port() > node.numPorts()) {
            throw missing("read", port, node);
        }
        int number = port.port() == 0 && !node.isSwitch() ? node.localPortNum() : port.port();
        PortInfo endPort = client.get(PortInfo.TYPE, address, node.isSwitch() ? 0 : port.port());
        boolean isEndPort = !node.isSwitch() || number == 0;
        boolean extended = endPort.has(PortCapability.EXTENDED_SPEEDS);
        PortInfo info = isEndPort && !extended
                ? endPort
                : client.get(PortInfo.TYPE, address, PortInfo.modifier(port.port(), extended));
        Optional<MellanoxExtendedPortInfo> mellanox = Optional.empty();
        boolean unanswered = false;
        try {
            if (MellanoxExtendedPortInfo.isKnownTo(node)) {
                mellanox = Optional.of(client.get(MellanoxExtendedPortInfo.TYPE, address, number));
            }
        } catch (MadStatusException | MadTimeoutException failure) {
            unanswered = !rulesOutFdr10(failure);
        }
        return new PortAttributes(node, number, info, isEndPort ? info : endPort, mellanox, unanswered);
    }

    /** Old firmware refuses Mellanox's attribute, and has no FDR10. Silence or a busy agent proves nothing. */
    public static boolean rulesOutFdr10(IbmadException failure) {
        return failure instanceof MadStatusException refusal
                && !refusal.status().isBusy();
    }

    /** Why a port's tables and settings are out of reach. An adapter would answer for the wrong port instead. */
    static Optional<IbmadException> obstacle(String operation, NodePort port, NodeInfo node) {
        if (port.port() > node.numPorts()) {
            return Optional.of(missing(operation, port, node));
        }
        if (!node.isSwitch() && port.port() != 0 && port.port() != node.localPortNum()) {
            return Optional.of(new NotSupportedException(
                    operation,
                    port.toString(),
                    "the request enters the adapter by port " + node.localPortNum() + ", and reaches no other",
                    "Address port " + port.port() + " by its own LID or route"));
        }
        return Optional.empty();
    }

    static void requireReachable(String operation, NodePort port, NodeInfo node) {
        obstacle(operation, port, node).ifPresent(obstacle -> {
            throw obstacle;
        });
    }

    private static NotFoundException missing(String operation, NodePort port, NodeInfo node) {
        return new NotFoundException(operation, port.toString(), "the node's last port is " + node.numPorts(), "");
    }
}
