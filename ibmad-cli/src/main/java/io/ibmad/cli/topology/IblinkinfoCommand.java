package io.ibmad.cli.topology;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.failure.NotFoundException;
import io.ibmad.smp.NodeType;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "iblinkinfo", description = "Show the state, width, speed and peer of each port.")
public final class IblinkinfoCommand extends ListingTool {
    @Option(
            names = {"-G", "-S", "--port-guid", "--switch"},
            paramLabel = "GUID",
            description = "Only the node with this port GUID.")
    private @Nullable String portGuid;

    @Option(
            names = {"-D", "--Direct"},
            paramLabel = "ROUTE",
            description = "Only the node at the end of this directed route.")
    private @Nullable String route;

    @Option(
            names = {"-d", "--down"},
            description = "Only ports that are down.")
    private boolean onlyDown;

    @Option(
            names = {"-l", "--line"},
            description = "Put all about a port on one line.")
    private boolean oneLine;

    @Option(
            names = {"-p", "--additional"},
            description = "Add the HOQLife and VLStallCount settings.")
    private boolean withSettings;

    @Option(names = "--switches-only", description = "Only switches.")
    private boolean onlySwitches;

    @Option(names = "--cas-only", description = "Only channel adapters.")
    private boolean onlyAdapters;

    @Override
    public Integer call() {
        if ((portGuid != null && route != null) || (onlySwitches && onlyAdapters)) {
            throw new IllegalArgumentException("-G excludes -D, and --switches-only excludes --cas-only");
        }
        Guid guid = portGuid == null ? null : Guid.parse(portGuid);
        DirectedRoute path = route == null ? null : DirectedRoute.parse(route);
        Topology topology = topology();
        List<Node> nodes = chosenNodes(topology, guid, path).stream()
                .filter(node -> !onlySwitches || node.isSwitch())
                .filter(node -> !onlyAdapters || node.type().equals(NodeType.CHANNEL_ADAPTER))
                .filter(node -> !shownPorts(node).isEmpty())
                .toList();
        if (json()) {
            printJson(nodes.stream().map(node -> TopologyJson.nodeWithPorts(node, shownPorts(node))));
        } else {
            LinkLines lines = new LinkLines(oneLine, withSettings);
            nodes.forEach(node -> out().print(lines.of(node, shownPorts(node))));
        }
        return status(topology);
    }

    private static List<Node> chosenNodes(Topology topology, @Nullable Guid guid, @Nullable DirectedRoute path) {
        if (guid != null) {
            return nodeOf(topology.port(guid), "port GUID " + guid);
        }
        if (path != null) {
            return nodeOf(follow(path, topology), "the end of route " + path);
        }
        return topology.nodes();
    }

    private static Optional<Port> follow(DirectedRoute path, Topology topology) {
        Optional<Port> reached = topology.origin();
        for (int hop = 1; hop <= path.hopCount(); hop++) {
            int exit = path.exitPort(hop);
            boolean first = hop == 1;
            reached = reached.map(Port::node)
                    .filter(node -> (first || node.isSwitch()) && exit <= node.portCount())
                    .flatMap(node -> node.port(exit).peer());
        }
        return reached;
    }

    private static List<Node> nodeOf(Optional<Port> port, String what) {
        return List.of(port.orElseThrow(() -> new NotFoundException("find", what, "it is not in the topology", ""))
                .node());
    }

    private List<Port> shownPorts(Node node) {
        return node.ports().stream()
                .filter(port -> port.isUp() ? !onlyDown : isKnownDown(port))
                .toList();
    }

    /** A file lists only cabled ports, and says nothing of an adapter's others, which may be in another subnet. */
    private boolean isKnownDown(Port port) {
        return port.portInfo().isPresent() || (input != null && port.node().isSwitch());
    }
}
