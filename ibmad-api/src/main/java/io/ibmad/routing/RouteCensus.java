package io.ibmad.routing;

import static io.ibmad.routing.RouteGraph.NONE;

import io.ibmad.address.Lid;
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

    /** By destination: the vertices from which one of its LIDs is lost; else, from which one is lost sight of. */
    final List<BitSet> lost = new ArrayList<>();

    final List<BitSet> unknown = new ArrayList<>();

    final long[] routesByChannel;
    final long[] routesBySwitchCount;
    final ChannelDependencies dependencies;

    private final RouteGraph graph;
    private final ForwardingTables tables;
    private final RouteTree tree;

    /** For each reason: by the channel where routes end, and after those by the switch that gives them none. */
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
            Port port = graph.ends.get(destination);
            for (int lid = port.lid().value(); lid < endOfLids(port); lid++) {
                start(destination, lid);
                flow();
            }
            unknown.getLast().andNot(lost.getLast());
        }
        for (int source = 0; source < graph.ends.size(); source++) {
            addToFoldedCable(source, lidsReached[graph.entry[source]]);
        }
    }

    static int endOfLids(Port port) {
        return Math.min(port.lid().value() + (1 << port.lmc()), Lid.FIRST_MULTICAST.value());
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
                if (vertex == graph.entry[destination]) {
                    // Its neighbours on the switch reach this LID, but the destination has no route to itself.
                    addToFoldedCable(destination, -1);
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

    private void addToFoldedCable(int source, long routes) {
        Port port = graph.ends.get(source);
        if (graph.isSwitch(graph.entry[source]) && !port.node().isSwitch()) {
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
            List<Port> sources = graph.sources.get(vertex);
            Port source = sources.get(sources.getFirst().equals(destination) ? 1 : 0);
            Walk walk = SavedPlace.walkTo(destination, new Lid(lid));
            Port at = channel == NONE ? graph.switches.get(last).port(0) : graph.channels.get(channel);
            tally = new Tally(at, walk.unicast(new SavedPlace(source, tables)).trace());
            bySite[site] = tally;
        }
        return tally;
    }
}
