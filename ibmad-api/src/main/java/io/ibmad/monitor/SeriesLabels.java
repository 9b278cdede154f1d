package io.ibmad.monitor;

import io.ibmad.address.Guid;
import io.ibmad.internal.metrics.Labels;
import io.ibmad.text.Text;
import io.ibmad.topology.PortId;
import io.ibmad.transport.Source;

/** The labels of each kind of series. */
final class SeriesLabels {
    private SeriesLabels() {}

    static Labels of(Source source) {
        return new Labels("source", Text.printable(source.name()), "simulated", Boolean.toString(source.simulated()));
    }

    static Labels of(Guid node) {
        return new Labels("guid", node.toString());
    }

    /** The identity alone, so that a port's series outlast any change of name or cable. */
    static Labels of(PortId port) {
        return new Labels("guid", port.node().toString(), "port", Integer.toString(port.number()));
    }

    static Labels of(Endpoint port) {
        return new Labels(
                "guid",
                port.id().node().toString(),
                "port",
                Integer.toString(port.id().number()),
                "node",
                port.name());
    }

    /** Registries want the same names on every series of a metric, so what is unknown is empty. */
    static Labels describing(Wiring wiring) {
        PortId id = wiring.port().id();
        Endpoint peer = wiring.peer();
        return new Labels(
                "guid", id.node().toString(),
                "port", Integer.toString(id.number()),
                "node", wiring.port().name(),
                "host", wiring.location().host(),
                "tier", Integer.toString(wiring.location().tier()),
                "label", wiring.location().label(),
                "peer.guid", peer == null ? "" : peer.id().node().toString(),
                "peer.port", peer == null ? "" : Integer.toString(peer.id().number()),
                "peer.node", peer == null ? "" : peer.name());
    }
}
