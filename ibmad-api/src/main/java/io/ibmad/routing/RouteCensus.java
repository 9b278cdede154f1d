package io.ibmad.routing;

import static io.ibmad.routing.RouteGraph.NONE;

import io.ibmad.address.Lid;
import io.ibmad.address.LidRange;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts all routes of a graph, one destination LID at a time. */
final class RouteCensus {
    private static final class Tally {
        final Port at;
        final Trace example;
        long routes;

        Tally(Port at, Trace example) {
            this.at = at;
            this.example = example;
        }
    }

    /** By destination: the vertices from which packets to one of its LIDs are lost. */
    final List<BitSet> lost = new ArrayList<>();

    /** By destination: the other vertices from which a route to it could not be followed. */
    final List<BitSet> unknown = new ArrayList<>();

    final long[] routesByChannel;
    final long[] routesBySwitchCount;
    final ChannelDependencies dependencies;

    private final RouteGraph graph;
    private final ForwardingTables tables;
    private final RouteTree tree;

    /** For each reason, the faults by where they end: first an entry for each channel, then one for each switch. */
    private final Map<Ending, @Nullable Tally[]> tallies = new EnumMap<>(Ending.class);

    /** By vertex: the routes to the current LID that pass it, and the LIDs reached from it so far. */
    private final int[] passing;

    private final long[] lidsReached;

    RouteCensus(RouteGraph graph, ForwardingTables tables) {
        this.graph = graph;
        this.tables = tables;
        tree = new RouteTree(graph);
        dependencies = new ChannelDependencies(graph);
        routesByChannel = new long[graph.channels.size()];
        routesBySwitchCount = new long[graph.switches.size() + 1];
        passing = new int[graph.vertexCount()];
        lidsReached = new long[graph.vertexCount()];
        for (int destination = 0; destination < graph.ends.size(); destination++) {
            lost.add(new BitSet());
            unknown.add(new BitSet());
            LidRange lids = graph.ends.get(destination).lids();
            for (int lid = lids.first().value(); lid <= lids.last().value(); lid++) {
                start(destination, lid);
                flow();
            }
            unknown.getLast().andNot(lost.getLast());
        }
        for (int source = 0; source < graph.ends.size(); source++) {
            for (int plane = 0; plane < graph.entry[source].length; plane++) {
                addToFoldedCable(source, plane, lidsReached[graph.entry[source][plane]]);
            }
        }
    }

    /** The faults, those with the most routes first. */
    List<RouteFault> faults() {
        return tallies.values().stream()
                .flatMap(Arrays::stream)
                .filter(Objects::nonNull)
                .map(tally -> new RouteFault(tally.example.ending(), tally.at, tally.routes, tally.example))
                .sorted(Comparator.comparingLong(RouteFault::routes).reversed())
                .toList();
    }

    private void start(int destination, int lid) {
        tree.reset(graph.ends.get(destination), lid);
        for (int vertex : graph.entries) {
            int routes = graph.weight(vertex, destination);
            if (routes == 0) {
                continue;
            }
            Ending ending = tree.add(vertex);
            if (ending == Ending.ARRIVED) {
                passing[vertex] = routes;
                routesBySwitchCount[tree.switchCount[vertex]] += routes;
                lidsReached[vertex]++;
                for (int plane = 0; plane < graph.entry[destination].length; plane++) {
                    if (vertex == graph.entry[destination][plane]) {
                        // Its neighbours on the switch reach this LID, but the destination has no route to itself.
                        addToFoldedCable(destination, plane, -1);
                    }
                }
            } else {
                (ending.isLoss() ? lost : unknown).getLast().set(vertex);
                tally(vertex, graph.ends.get(destination), lid).routes += routes;
            }
        }
    }

    /** Passes the routes that arrive down the tree, from its leaves. */
    private void flow() {
        for (int i = tree.size - 1; i >= 0; i--) {
            int vertex = tree.order[i];
            int routes = passing[vertex];
            int channel = tree.channel[vertex];
            int next = tree.next[vertex];
            passing[vertex] = 0;
            if (routes == 0 || channel == NONE) {
                continue;
            }
            routesByChannel[channel] += routes;
            if (next != NONE) {
                passing[next] += routes;
                if (tree.channel[next] != NONE) {
                    dependencies.add(channel, tree.channel[next]);
                }
            }
        }
    }

    private void addToFoldedCable(int source, int plane, long routes) {
        Port port = graph.planes.get(source).get(plane);
        if (graph.isSwitch(graph.entry[source][plane]) && !port.node().isSwitch()) {
            routesByChannel[port.index()] += routes;
        }
    }

    private Tally tally(int vertex, Port destination, int lid) {
        int last = tree.last[vertex];
        int channel = tree.channel[last];
        int site = channel == NONE ? graph.channels.size() + last : channel;
        @Nullable Tally[] bySite = tallies.get(tree.ending(vertex));
        if (bySite == null) {
            bySite = new Tally[graph.channels.size() + graph.switches.size()];
            tallies.put(tree.ending(vertex), bySite);
        }
        Tally tally = bySite[site];
        if (tally == null) {
            Port source = graph.sourcesAt(vertex, destination).findFirst().orElseThrow();
            PacketWalk walk = SavedNode.walkTo(destination, new Lid(lid));
            Port at = channel == NONE ? graph.switches.get(last).port(0) : graph.channels.get(channel);
            tally = new Tally(at, walk.unicast(new SavedNode(source, tables)).trace());
            bySite[site] = tally;
        }
        return tally;
    }
}
