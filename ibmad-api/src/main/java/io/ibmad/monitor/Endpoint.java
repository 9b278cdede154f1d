package io.ibmad.monitor;

import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;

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

    @Override
    public String toString() {
        return "\"" + name + "\" (" + id.node() + ") port " + id.number();
    }
}
