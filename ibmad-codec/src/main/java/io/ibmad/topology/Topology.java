package io.ibmad.topology;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.LidRange;
import io.ibmad.failure.IbmadException;
import io.ibmad.smp.NodeType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The nodes, ports and cables of one subnet, as discovered from one port or read from a file. It is immutable, its
 * order depends only on its content, and a lookup by GUID, LID or name takes constant time.
 */
public final class Topology {
    private final List<Node> nodes;
    private final List<Port> ports;
    private final List<Link> links;
    private final List<Gap> gaps;
    private final @Nullable PortId origin;
    private final @Nullable IbmadException withoutSmps;
    private final boolean simulated;
    private final Map<Guid, Node> byNodeGuid;
    private final Map<Guid, Port> byPortGuid;

    private final @Nullable Port[] byLid;

    /** These are worked out on first use. Two threads may both do so, and get equal answers. */
    private volatile @Nullable Map<String, List<Node>> byName;

    private volatile @Nullable Names names;

    private volatile @Nullable Tiers tiers;

    Topology(TopologyBuilder from) {
        List<NodeBuilder> drafts = new ArrayList<>(from.nodes.values());
        drafts.sort(Topology::fileOrder);
        byNodeGuid = HashMap.newHashMap(drafts.size());
        byPortGuid = HashMap.newHashMap(drafts.size());

        List<Node> allNodes = new ArrayList<>(drafts.size());
        List<Port> allPorts = new ArrayList<>();
        List<Port> endPorts = new ArrayList<>(drafts.size());
        for (NodeBuilder draft : drafts) {
            Node node = new Node(draft, allNodes.size(), allPorts.size());
            allNodes.add(node);
            allPorts.addAll(node.ports());
            endPorts.addAll(node.endPorts());
            byNodeGuid.put(node.guid(), node);
        }
        nodes = List.copyOf(allNodes);
        ports = List.copyOf(allPorts);
        origin = from.origin;
        withoutSmps = from.withoutSmps;
        simulated = from.simulated;
        links = layCables(drafts);
        byLid = indexByLid(endPorts);
        Set<Gap> allGaps = new LinkedHashSet<>(from.gaps);
        allGaps.addAll(indexByPortGuid(endPorts));
        gaps = allGaps.stream().sorted(Comparator.comparing(Gap::port)).toList();
        gaps.forEach(gap -> port(gap.port()).ifPresent(port -> markUnknown(port, gap)));
    }

    private Topology(Topology same, boolean simulated) {
        nodes = same.nodes;
        ports = same.ports;
        links = same.links;
        gaps = same.gaps;
        origin = same.origin;
        withoutSmps = same.withoutSmps;
        byNodeGuid = same.byNodeGuid;
        byPortGuid = same.byPortGuid;

        byLid = same.byLid;
        this.simulated = simulated;
    }

    /** Starts an empty topology. */
    public static TopologyBuilder builder() {
        return new TopologyBuilder();
    }

    /** Starts a topology with all that this one holds. */
    public TopologyBuilder toBuilder() {
        TopologyBuilder builder = builder();
        nodes.forEach(builder::copy);
        for (Link link : links) {
            builder.port(link.first().id()).connect(builder.port(link.second().id()));
        }
        builder.gaps.addAll(gaps);
        builder.origin = origin;
        builder.withoutSmps = withoutSmps;
        builder.simulated = simulated;
        return builder;
    }

    /** All nodes: switches, then adapters, then routers, each by GUID. */
    public List<Node> nodes() {
        return nodes;
    }

    /** The switches, by GUID. */
    public List<Node> switches() {
        return ofType(NodeType.SWITCH);
    }

    /** The channel adapters, by GUID. {@linkplain Node#isAggregationNode() Aggregation nodes} are among them. */
    public List<Node> adapters() {
        return ofType(NodeType.CHANNEL_ADAPTER);
    }

    /** The routers, by GUID. */
    public List<Node> routers() {
        return ofType(NodeType.ROUTER);
    }

    /** The physical ports of all nodes, down ones too, by node and number. */
    public List<Port> ports() {
        return ports;
    }

    /** Every cable once, in the order of its first port. */
    public List<Link> links() {
        return links;
    }

    /** What was missed, by port; empty if the topology is whole. */
    public List<Gap> gaps() {
        return gaps;
    }

    /** The port that the fabric was seen from, unless a file does not say. */
    public Optional<Port> origin() {
        return origin == null ? Optional.empty() : port(origin);
    }

    /**
     * Why SMPs could not be used, if discovery took this topology from the subnet administrator's records. It then shows
     * the fabric as the subnet manager last saw it, and has no directed routes. A survey of it sends no SMPs.
     */
    public Optional<IbmadException> withoutSmps() {
        return Optional.ofNullable(withoutSmps);
    }

    /** Whether this is a simulator's fabric. Its files say so, and so does what is read from them. */
    public boolean isSimulated() {
        return simulated;
    }

    /** The same nodes, ports and links, marked as {@linkplain #isSimulated() simulated}. */
    public Topology asSimulated() {
        return new Topology(this, true);
    }

    /** The node with this node GUID. */
    public Optional<Node> node(Guid guid) {
        return Optional.ofNullable(byNodeGuid.get(guid));
    }

    /** The nodes with exactly this {@linkplain Node#name() name}. Names do repeat. */
    public List<Node> nodesNamed(String name) {
        Map<String, List<Node>> known = byName;
        if (known == null) {
            known = nodes.stream().collect(Collectors.groupingBy(Node::name, Collectors.toUnmodifiableList()));
            byName = known;
        }
        return known.getOrDefault(name, List.of());
    }

    /** Finds hosts, nodes and ports by what people call them. */
    public Names names() {
        Names known = names;
        if (known == null) {
            known = new Names(this);
            names = known;
        }
        return known;
    }

    /** Tells leaves from spines and cores. */
    public Tiers tiers() {
        Tiers known = tiers;
        if (known == null) {
            known = new Tiers(this);
            tiers = known;
        }
        return known;
    }

    /** The port with this node GUID and number. */
    public Optional<Port> port(PortId id) {
        return node(id.node()).flatMap(node -> port(node, id.number()));
    }

    /** The end port with this port GUID, which on a switch is port 0. Of {@linkplain Gap.DuplicateGuid two}, the first. */
    public Optional<Port> port(Guid portGuid) {
        return Optional.ofNullable(byPortGuid.get(portGuid));
    }

    /**
     * The end port whose range of LIDs holds this one, or the first of its {@linkplain Port#planes() planes}. Empty if
     * there is none, and also if several claim it.
     */
    public Optional<Port> port(Lid lid) {
        return lid.value() < byLid.length ? Optional.ofNullable(byLid[lid.value()]) : Optional.empty();
    }

    /**
     * The port that a performance request to this address reads: the port with that number, on the node that owns the
     * LID. Empty if there is none, or if several ports claim the LID.
     */
    public Optional<Port> port(LidPort address) {
        return port(address.lid()).flatMap(owner -> port(owner.node(), address.port()));
    }

    /**
     * The port that a directed route arrives at, starting from the {@link #origin()} or from the route's own start LID.
     * Empty if the route leaves the known cables, or would have to pass through an end node.
     */
    public Optional<Port> port(DirectedRoute route) {
        Optional<Port> at = route.start().map(this::port).orElseGet(this::origin);
        for (int hop = 1; hop <= route.hopCount() && at.isPresent(); hop++) {
            Port here = at.get();
            int exit = route.exitPort(hop);
            boolean forwards = here.node().isSwitch() || (hop == 1 && exit == here.number());
            at = forwards ? port(here.node(), exit).flatMap(Port::peer) : Optional.empty();
        }
        return at;
    }

    /** Prints how many nodes, links and gaps there are. */
    @Override
    public String toString() {
        return switches().size() + " switches, " + adapters().size() + " adapters, "
                + routers().size() + " routers, " + links.size() + " links"
                + (gaps.isEmpty() ? "" : ", " + gaps.size() + " gaps");
    }

    private static Optional<Port> port(Node node, int number) {
        boolean exists = number <= node.portCount() && (number > 0 || node.isSwitch());
        return exists ? Optional.of(node.port(number)) : Optional.empty();
    }

    private List<Node> ofType(NodeType type) {
        return nodes.stream().filter(node -> node.type().equals(type)).toList();
    }

    private static int fileOrder(NodeBuilder a, NodeBuilder b) {
        int byType = Integer.compare(a.isSwitch() ? -1 : a.type.code(), b.isSwitch() ? -1 : b.type.code());
        return byType != 0 ? byType : a.guid.compareTo(b.guid);
    }

    private List<Link> layCables(List<NodeBuilder> drafts) {
        List<Link> cables = new ArrayList<>();
        for (Port port : ports) {
            PortBuilder peer = drafts.get(port.node().index()).port(port.number()).peer;
            if (peer != null && port.link().isEmpty()) {
                cables.add(port.linkTo(
                        requireNonNull(byNodeGuid.get(peer.node.guid)).port(peer.number)));
            }
        }
        return List.copyOf(cables);
    }

    private static void markUnknown(Port port, Gap gap) {
        if (gap instanceof Gap.Unrecorded unrecorded) {
            port.recordedAsUp |= unrecorded.what() == Gap.Unknown.PEER;
            port.stateUnknown |= unrecorded.what() == Gap.Unknown.STATE && !port.isUp();
        } else if (gap instanceof Gap.Unanswered) {
            // A node that fell silent has one gap for all the ports that were left unread.
            for (Port sibling : port.node().ports()) {
                sibling.stateUnknown = !sibling.isUp() && sibling.portInfo().isEmpty();
            }
        }
    }

    private List<Gap> indexByPortGuid(List<Port> endPorts) {
        List<Gap> duplicates = new ArrayList<>();
        for (Port port : endPorts) {
            port.guid().ifPresent(guid -> {
                List<Port> planes = port.planes();
                Port first = byPortGuid.putIfAbsent(guid, planes.getFirst());
                if (first != null && !planes.contains(first)) {
                    duplicates.add(new Gap.DuplicateGuid(port.id(), guid, first.id()));
                }
            });
        }
        return duplicates;
    }

    private static @Nullable Port[] indexByLid(List<Port> endPorts) {
        List<Port> addressed = endPorts.stream()
                .filter(port -> !port.lids().isEmpty() && port.planes().getFirst() == port)
                .toList();
        int highest = addressed.stream()
                .mapToInt(port -> port.lids().last().value())
                .max()
                .orElse(0);
        @Nullable Port[] owners = new Port[highest + 1];
        BitSet taken = new BitSet(owners.length);
        for (Port port : addressed) {
            LidRange lids = port.lids();
            for (int lid = lids.first().value(); lid <= lids.last().value(); lid++) {
                owners[lid] = taken.get(lid) ? null : port;
                taken.set(lid);
            }
        }
        return owners;
    }
}
