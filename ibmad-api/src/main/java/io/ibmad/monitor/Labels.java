package io.ibmad.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.address.Guid;
import io.ibmad.text.Text;
import io.ibmad.topology.PortId;
import io.ibmad.transport.Source;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What tells one series of a metric from the others. One thread at a time may use it. */
final class Labels {
    private final String[] namesAndValues;
    private byte @Nullable [] text;
    private @Nullable Map<String, String> map;

    private Labels(String... namesAndValues) {
        this.namesAndValues = namesAndValues;
    }

    static Labels none() {
        return new Labels();
    }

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
                "host", wiring.place().host(),
                "tier", Integer.toString(wiring.place().tier()),
                "label", wiring.place().label(),
                "peer.guid", peer == null ? "" : peer.id().node().toString(),
                "peer.port", peer == null ? "" : Integer.toString(peer.id().number()),
                "peer.node", peer == null ? "" : peer.name());
    }

    Map<String, String> asMap() {
        if (map == null) {
            Map<String, String> pairs = new LinkedHashMap<>();
            for (int i = 0; i < namesAndValues.length; i += 2) {
                pairs.put(namesAndValues[i], namesAndValues[i + 1]);
            }
            map = Collections.unmodifiableMap(pairs);
        }
        return map;
    }

    /** What stands between a series' name and its value in Prometheus's text, where an empty label is no label. */
    byte[] asText() {
        if (text == null) {
            StringBuilder pairs = new StringBuilder();
            for (int i = 0; i < namesAndValues.length; i += 2) {
                String value = namesAndValues[i + 1];
                if (!value.isEmpty()) {
                    pairs.append(pairs.isEmpty() ? '{' : ',')
                            .append(namesAndValues[i].replace('.', '_'))
                            .append("=\"")
                            .append(value.replace("\\", "\\\\")
                                    .replace("\"", "\\\"")
                                    .replace("\n", "\\n"))
                            .append('"');
                }
            }
            text = pairs.append(pairs.isEmpty() ? " " : "} ").toString().getBytes(UTF_8);
        }
        return text;
    }
}
