package io.ibmad.routing;

import static io.ibmad.routing.RouteGraph.NONE;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.LidRange;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What the unicast tables do to the traffic between every two end ports. It is immutable.
 *
 * <p>A <i>pair</i> is ordered, and has one <i>route</i> for each LID of its destination: 2<sup>LMC</sup> of them. The
 * work grows with LIDs times switches, which is the size of the tables, and not with the number of pairs.
 *
 * <p>A port with several {@linkplain Port#planes() planes} is one destination, which any of them may reach, and each
 * plane is a source of its own.
 */
public final class RouteAnalysis {
    private final Topology topology;
    private final ForwardingTables tables;
    private final List<Port> ends;
    private final List<Port> withoutLid;
    private final PortPairs unreachable;
    private final PortPairs unchecked;
    private final List<RouteFault> faults;
    private final List<CreditLoop> creditLoops;
    private final long[] routesByChannel;
    private final SortedMap<Integer, Long> histogram = new TreeMap<>();

    private RouteAnalysis(Topology topology, ForwardingTables tables, List<Port> endPorts) {
        this.topology = topology;
        this.tables = tables;
        List<Port> chosen = endPorts.stream()
                .map(port -> port.planes().getFirst())
                .distinct()
                .toList();
        ends = chosen.stream().filter(port -> port.lid().isUnicast()).toList();
        Set<Guid> partlyRead = topology.gaps().stream()
                .filter(gap -> gap instanceof Gap.Unanswered || gap instanceof Gap.Unrecorded)
                .map(gap -> gap.port().node())
                .collect(Collectors.toSet());
        withoutLid = chosen.stream()
                .filter(port -> !port.lid().isUnicast())
                .filter(port -> port.portInfo().isPresent()
                        || !partlyRead.contains(port.node().guid()))
                .toList();
        RouteGraph graph = new RouteGraph(topology, tables, ends, _ -> false);
        RouteCensus census = new RouteCensus(graph, tables);
        unreachable = new PortPairs(graph, census.lost);
        unchecked = new PortPairs(graph, census.unknown);
        faults = census.faults();
        creditLoops = census.dependencies.loops();
        routesByChannel = census.routesByChannel;
        for (int switches = 0; switches < census.routesBySwitchCount.length; switches++) {
            if (census.routesBySwitchCount[switches] > 0) {
                histogram.put(switches, census.routesBySwitchCount[switches]);
            }
        }
    }

    /** Analyses the routes between hosts: the linked ports of adapters and routers, SHARP aggregation nodes apart. */
    public static RouteAnalysis of(Topology topology, ForwardingTables tables) {
        List<Port> hosts = topology.ports().stream()
                .filter(port -> port.isHost() && port.isUp())
                .toList();
        return new RouteAnalysis(topology, tables, hosts);
    }

    /**
     * Analyses the routes between chosen end ports, such as those of one job, or the hosts' and port 0 of each switch.
     *
     * @throws IllegalArgumentException if one is not an end port of this topology
     */
    public static RouteAnalysis between(Topology topology, ForwardingTables tables, Collection<Port> endPorts) {
        for (Port port : endPorts) {
            requireOwn(topology, port);
            if (port.node().isSwitch() && port.number() != 0) {
                throw new IllegalArgumentException(port + " is not an end port: use port 0 of a switch");
            }
        }
        return new RouteAnalysis(topology, tables, List.copyOf(endPorts));
    }

    /** The ports whose routes were analysed. */
    public List<Port> endPorts() {
        return ends;
    }

    /** The ports that are in no pair because they have no LID. A LID that was not read is a gap instead. */
    public List<Port> portsWithoutLid() {
        return withoutLid;
    }

    /** The number of pairs. */
    public long pairCount() {
        long sources = ends.stream()
                .mapToLong(end -> RouteGraph.sendingPlanes(end).size())
                .sum();
        return sources * (ends.size() - 1);
    }

    /** The pairs with a route that {@linkplain Ending#isLoss() loses} its packets. */
    public PortPairs unreachablePairs() {
        return unreachable;
    }

    /**
     * The other pairs with a route that could not be followed to its end, for want of a table or of a node's answer.
     */
    public PortPairs uncheckedPairs() {
        return unchecked;
    }

    /** Where and why the routes of the unreachable and unchecked pairs end; those with the most routes first. */
    public List<RouteFault> faults() {
        return faults;
    }

    /** The {@link #faults()} that are routing loops. */
    public List<RouteFault> loops() {
        return faults.stream().filter(fault -> fault.reason() == Ending.LOOP).toList();
    }

    /**
     * One cycle from each group of cables that could deadlock together if all traffic shared one virtual lane. Routing
     * that spreads routes over lanes (OpenSM's lash, dfsssp, nue and torus-2QoS) has such cycles by design, so
     * {@linkplain #proveCreditLoops prove} one before you report it. Multicast and adaptive routing are not considered.
     */
    public List<CreditLoop> creditLoops() {
        return creditLoops;
    }

    /**
     * Asks the fabric which virtual lanes carry the routes around each of the {@link #creditLoops()}. It sends nothing
     * if there is no cycle. A failed question is part of the result.
     *
     * <p>For each cable of a cycle it takes up to four routes that go on to the next cable, asks the subnet administrator
     * for their service levels, and reads the switches' SL-to-VL tables. It asks nothing about a port that runs one data
     * lane, and needs no administrator where all service levels share a lane.
     */
    public CreditLoopProof proveCreditLoops(Fabric fabric) {
        return creditLoops.isEmpty()
                ? new CreditLoopProof(List.of(), List.of(), List.of())
                : new CreditLoopProver(fabric, new RouteGraph(topology, tables, ends, _ -> false)).prove(creditLoops);
    }

    /**
     * Asks the switches whose tables were analysed whether they have adaptive routing on. A failed question is part of
     * the result.
     */
    public AdaptiveRouting adaptiveRouting(Fabric fabric) {
        List<Node> switches = topology.switches().stream()
                .filter(node -> tables.unicast(node.guid()).isPresent())
                .toList();
        return AdaptiveRouting.ask(fabric, topology, switches);
    }

    /** For each number of switches crossed, how many routes arrive that way. */
    public SortedMap<Integer, Long> hopHistogram() {
        return Collections.unmodifiableSortedMap(histogram);
    }

    /** How many of the routes that arrive leave by this port: the load of one direction of its cable. */
    public long routesLeaving(Port port) {
        requireOwn(topology, port);
        return port.number() == 0 ? 0 : routesByChannel[port.index()];
    }

    /**
     * The pairs with a route that crosses this cable in either direction and arrives. It is worked out on each call.
     */
    public PortPairs pairsCrossing(Link cable) {
        requireOwn(topology, cable.first());
        List<Port> cableEnds = List.of(cable.first(), cable.second());
        RouteGraph graph = new RouteGraph(topology, tables, ends, cableEnds::contains);
        RouteTree tree = new RouteTree(graph);
        List<BitSet> crossing = new ArrayList<>();
        for (int i = 0; i < ends.size(); i++) {
            crossing.add(new BitSet());
        }
        for (Port exit : cableEnds) {
            int sender = exit.node().isSwitch() ? exit.node().index() : vertexOf(graph, exit);
            for (int i = 0; sender != NONE && i < ends.size(); i++) {
                Port destination = ends.get(i);
                LidRange lids = destination.lids();
                for (int lid = lids.first().value(); lid <= lids.last().value(); lid++) {
                    if (graph.channel(sender, lid) == exit.index()) {
                        tree.reset(destination, lid);
                        tree.markRoutesThrough(sender, crossing.get(i));
                    }
                }
            }
        }
        return new PortPairs(graph, crossing);
    }

    private static int vertexOf(RouteGraph graph, Port unfolded) {
        return graph.sources.indexOf(List.of(unfolded));
    }

    private static void requireOwn(Topology topology, Port port) {
        if (topology.port(port.id()).filter(port::equals).isEmpty()) {
            throw new IllegalArgumentException(port + " belongs to another topology");
        }
    }

    /** Prints the main counts. */
    @Override
    public String toString() {
        return pairCount() + " pairs: " + unreachable.count() + " unreachable, " + unchecked.count() + " unchecked, "
                + loops().size() + " routing loops, " + creditLoops.size() + " possible credit loops";
    }
}
