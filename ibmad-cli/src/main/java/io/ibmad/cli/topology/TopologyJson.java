package io.ibmad.cli.topology;

import static io.ibmad.cli.json.Json.object;

import io.ibmad.cli.json.LinkRef;
import io.ibmad.cli.json.NodeRef;
import io.ibmad.cli.json.PortRef;
import io.ibmad.link.LinkStatus;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.diff.Difference.CableAdded;
import io.ibmad.topology.diff.Difference.CableMissing;
import io.ibmad.topology.diff.Difference.CableMoved;
import io.ibmad.topology.diff.Difference.CableSilent;
import io.ibmad.topology.diff.Difference.LinkNarrower;
import io.ibmad.topology.diff.Difference.LinkSlower;
import io.ibmad.topology.diff.Difference.NodeAdded;
import io.ibmad.topology.diff.Difference.NodeMissing;
import io.ibmad.topology.diff.Difference.NodeReplaced;
import io.ibmad.topology.diff.Difference.NodeSilent;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON forms of a topology and its parts. What is not known is null. */
public final class TopologyJson {
    private TopologyJson() {}

    static Object topology(Topology topology) {
        return object(
                "simulated",
                topology.isSimulated(),
                "origin",
                topology.origin().map(PortRef::of),
                "nodes",
                topology.nodes().stream().map(node -> nodeWithPorts(node, node.ports())),
                "links",
                topology.links().stream().map(LinkRef::of),
                "gaps",
                gaps(topology));
    }

    static Map<String, @Nullable Object> node(Node node) {
        return NodeRef.of(node)
                .with(
                        "type",
                        node.type(),
                        "description",
                        node.description(),
                        "vendorId",
                        node.vendorId(),
                        "deviceId",
                        node.deviceId(),
                        "systemGuid",
                        node.systemGuid(),
                        "portCount",
                        node.portCount(),
                        "route",
                        node.route());
    }

    static Object nodeWithPorts(Node node, List<Port> ports) {
        Map<String, @Nullable Object> object = node(node);
        object.put("ports", ports.stream().map(TopologyJson::port));
        return object;
    }

    /** What discovery could not find out. */
    public static Object gaps(Topology topology) {
        return topology.gaps().stream()
                .map(gap -> object(
                        "type",
                        gap.getClass().getSimpleName(),
                        "at",
                        PortRef.of(gap.port(), topology),
                        "message",
                        gap.toString()));
    }

    /** One difference in the cabling. */
    public static Object difference(Difference difference) {
        Map<String, @Nullable Object> object =
                object("type", difference.getClass().getSimpleName(), "message", difference.toString());
        object.putAll(
                switch (difference) {
                    case NodeMissing(Node node, List<Node> behind) -> group("expected", node, behind);
                    case NodeSilent(Node node, List<Node> behind) -> group("expected", node, behind);
                    case NodeAdded(Node node, List<Node> behind) -> group("actual", node, behind);
                    case NodeReplaced(Node was, Node is) -> object("expected", node(was), "actual", node(is));
                    case CableMissing(Link was) -> object("expected", LinkRef.of(was));
                    case CableSilent(Link was) -> object("expected", LinkRef.of(was));
                    case CableAdded(Link is) -> object("actual", LinkRef.of(is));
                    case CableMoved(Link was, Link is) -> pair(was, is);
                    case LinkNarrower(Link was, Link is) -> pair(was, is);
                    case LinkSlower(Link was, Link is) -> pair(was, is);
                });
        return object;
    }

    private static Map<String, @Nullable Object> group(String side, Node node, List<Node> behind) {
        return object(side, node(node), "behind", behind.stream().map(NodeRef::of));
    }

    private static Map<String, @Nullable Object> pair(Link expected, Link actual) {
        return object("expected", LinkRef.of(expected), "actual", LinkRef.of(actual));
    }

    private static Object port(Port port) {
        return PortRef.of(port)
                .with(
                        "portGuid",
                        port.guid(),
                        "lmc",
                        port.lmc(),
                        "state",
                        port.linkStatus().map(LinkStatus::state),
                        "physicalState",
                        port.linkStatus().map(LinkStatus::physicalState),
                        "width",
                        port.width(),
                        "speed",
                        port.speed(),
                        "peer",
                        port.peer().map(PortRef::of));
    }
}
