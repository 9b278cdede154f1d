package io.ibmad.address;

import io.ibmad.internal.codec.Numbers;

/**
 * One port, as subnet management addresses it.
 *
 * @param node the switch, or the adapter's port itself
 * @param port 0 to 254; on an adapter, 0 is the port that the request comes in by
 */
public record NodePort(NodeAddress node, int port) {
    /** Refuses a port number out of range. */
    public NodePort {
        Numbers.checkPort(port);
    }

    @Override
    public String toString() {
        String kind = switch (node) {
            case Lid _ -> "LID ";
            case Guid _ -> "GUID ";
            case Gid _ -> "GID ";
            case DirectedRoute _ -> "route ";
        };
        return kind + node + " port " + port;
    }
}
