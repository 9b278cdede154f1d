package io.ibmad.topology.plan;

import io.ibmad.address.Guid;
import io.ibmad.text.Text;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Translates between the ports of a topology and what a plan calls them. */
final class PortFinder {
    /** No host or director has more nodes. Searching them all for each row would take quadratic time. */
    private static final int MOST_NODES_OF_A_DEVICE = 256;

    private static final Pattern GUID = Pattern.compile("0x\\p{XDigit}{16}");

    private final Topology topology;

    PortFinder(Topology topology) {
        this.topology = topology;
    }

    /** The nodes of the device, which are none if it is not in the fabric. */
    List<Node> nodes(PlannedPort planned) {
        return isByGuid(planned)
                ? topology.node(Guid.parse(planned.device())).stream().toList()
                : topology.names().nodes(planned.device());
    }

    /** Every port that could be meant. */
    List<Port> ports(PlannedPort planned) {
        List<Node> nodes = nodes(planned);
        if (isByGuid(planned)) {
            return nodes.stream()
                    .flatMap(node -> node.ports().stream())
                    .filter(port -> planned.port().equals(Integer.toString(port.number())))
                    .toList();
        }
        return nodes.size() > MOST_NODES_OF_A_DEVICE
                ? List.of()
                : topology.names().ports(planned.device(), planned.port());
    }

    /** Why the name cannot be checked, given its {@link #ports}. An adapter that is not found may just be unplugged. */
    Optional<String> flaw(PlannedPort planned, List<Port> ports) {
        List<Node> nodes = nodes(planned);
        if (nodes.size() > MOST_NODES_OF_A_DEVICE) {
            return Optional.of(planned + " could be on any of " + nodes.size() + " nodes");
        }
        if (planned.port().isEmpty() && nodes.stream().anyMatch(Node::isSwitch)) {
            return Optional.of("a cable to " + Text.excerpt(planned.device()) + " has no port there");
        }
        if (ports.isEmpty()) {
            return nodes.stream().anyMatch(Node::isSwitch)
                    ? Optional.of("there is no port '" + Text.excerpt(planned.port()) + "' on "
                            + Text.excerpt(planned.device()))
                    : Optional.empty();
        }
        Port first = ports.getFirst();
        return planned.port().isEmpty()
                ? Optional.empty()
                : ports.stream()
                        .filter(port -> port.node() != first.node())
                        .findFirst()
                        .map(second -> planned + " could be any of " + ports.size() + " ports, such as " + first
                                + " and " + second);
    }

    /** A name that finds this port and no other. */
    PlannedPort nameOf(Port port) {
        Node node = port.node();
        String number = Integer.toString(port.number());
        if (hasName(node) && topology.names().nodes(node.shortName()).size() == 1) {
            PlannedPort named = new PlannedPort(
                    node.hostName().orElse(node.shortName()),
                    node.adapterName()
                            .map(adapter -> node.portCount() == 1 ? adapter : adapter + "/" + number)
                            .orElse(number));
            if (ports(named).equals(List.of(port))) {
                return named;
            }
        }
        return new PlannedPort(node.guid().toString(), number);
    }

    /** A port as a technician finds it: {@code gpu01 mlx5_0}, or {@code leaf1 port 34 (17/2)}. */
    String describe(Port port) {
        Node node = port.node();
        boolean unique =
                hasName(node) && topology.names().nodes(node.shortName()).size() == 1;
        String number = Integer.toString(port.number());
        return (unique ? node.shortName() : node.toString())
                + (node.portCount() == 1 ? "" : " port " + number)
                + port.label()
                        .filter(label -> !label.equals(number))
                        .map(label -> " (" + label + ")")
                        .orElse("");
    }

    /** Whether the node has more than factory text for a name. */
    static boolean hasName(Node node) {
        return device(node).isPresent();
    }

    static Optional<String> device(Node node) {
        return node.hostName().or(node::switchName);
    }

    static boolean isByGuid(PlannedPort planned) {
        return GUID.matcher(planned.device()).matches();
    }
}
