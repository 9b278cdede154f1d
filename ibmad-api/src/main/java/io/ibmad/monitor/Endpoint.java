package io.ibmad.monitor;

import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import org.jspecify.annotations.Nullable;

/**
 * One end of a cable.
 *
 * @param id the node GUID and port number
 * @param name the node's name, safe to print
 */
public record Endpoint(PortId id, String name) {
    static Endpoint of(Port port) {
        return new Endpoint(port.id(), port.node().name());
    }

    /** A description that goes unanswered leaves a node without a name, so the port keeps the one that it had. */
    Endpoint orNamedAs(@Nullable Endpoint earlier) {
        return name.isEmpty() && earlier != null && earlier.id.equals(id) ? earlier : this;
    }

    @Override
    public String toString() {
        return "\"" + name + "\" (" + id.node() + ") port " + id.number();
    }
}
