package io.ibmad.cli.support;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.failure.NotFoundException;
import io.ibmad.text.Text;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Names;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin: the options that narrow a listing to chosen nodes. As in the C tools, a GUID wins over a route. */
public final class NodeChoice {
    @Option(
            names = {"-G", "-S", "--port-guid"},
            paramLabel = "GUID",
            description = "Only the node with this port GUID.")
    private @Nullable String portGuid;

    @Option(
            names = {"-D", "--Direct"},
            paramLabel = "ROUTE",
            description = "Only the node at the end of this directed route.")
    private @Nullable String route;

    @Option(
            names = "--node",
            paramLabel = "NAME",
            description = "Only this switch, adapter or host, or a list such as gpu[01-04].")
    private @Nullable String name;

    /** Chooses by port GUID, for a command that has a further name for that option. */
    public void byPortGuid(String text) {
        portGuid = text;
    }

    /** Whether a node was chosen. */
    public boolean isMade() {
        return portGuid != null || route != null || name != null;
    }

    /**
     * Reads the options, which is best done before anything is sent. The result gives the chosen nodes of a topology, or
     * all its nodes if none was chosen, and throws {@link NotFoundException} if the topology lacks the node.
     */
    public Function<Topology, List<Node>> read() {
        String list = name;
        if (list != null) {
            if (portGuid != null || route != null) {
                throw new IllegalArgumentException("--node, -G and -D each choose the node: give only one");
            }
            return topology -> named(topology.names(), list);
        }
        if (portGuid != null) {
            Guid guid = Guid.parse(portGuid);
            return topology -> nodeOf(topology.port(guid), "port GUID " + guid);
        }
        if (route != null) {
            DirectedRoute path = DirectedRoute.parse(route);
            return topology -> nodeOf(topology.port(path), "the end of route " + path);
        }
        return Topology::nodes;
    }

    private static List<Node> named(Names names, String list) {
        List<String> parts = names.nodes(list).isEmpty() && !list.isBlank() ? HostList.parse(list) : List.of(list);
        List<String> unknown =
                parts.stream().filter(part -> names.nodes(part).isEmpty()).toList();
        if (parts.isEmpty() || !unknown.isEmpty()) {
            throw new IllegalArgumentException("no node is named '" + Text.excerpt(HostList.format(unknown)) + "'");
        }
        return parts.stream()
                .flatMap(part -> names.nodes(part).stream())
                .distinct()
                .toList();
    }

    private static List<Node> nodeOf(Optional<Port> port, String what) {
        return List.of(port.orElseThrow(() -> new NotFoundException("find", what, "it is not in the topology", ""))
                .node());
    }
}
