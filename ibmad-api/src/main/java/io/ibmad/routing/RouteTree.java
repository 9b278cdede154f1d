package io.ibmad.routing;

import static io.ibmad.routing.RouteGraph.NONE;

import io.ibmad.forwarding.UnicastTable;
import io.ibmad.topology.Port;
import java.util.BitSet;

/**
 * All routes to one LID. They form a tree, because a switch sends a LID one way wherever it came from, so each vertex
 * is looked at once however many routes pass it. The arrays are by vertex, and are reused for the next LID.
 */
final class RouteTree {
    /** The channel that the vertex sends into, and the vertex that it leads to; either can be {@code NONE}. */
    final int[] channel;

    final int[] next;

    /** The switches from here to the end, this one included. */
    final int[] switchCount;

    /** The vertex where the route from here ends. */
    final int[] last;

    /** The first {@link #size} are the vertices reached; on a route that arrives, each comes after the next one. */
    final int[] order;

    int size;

    private final RouteGraph graph;
    private final Ending[] endingAtLast;
    private final int[] seenInRound;
    private final int[] path;
    private int round;
    private int lid;
    private int destinationSwitch;
    private int destinationEnd;

    RouteTree(RouteGraph graph) {
        this.graph = graph;
        int vertices = graph.vertexCount();
        channel = new int[vertices];
        next = new int[vertices];
        switchCount = new int[vertices];
        last = new int[vertices];
        order = new int[vertices];
        endingAtLast = new Ending[vertices];
        seenInRound = new int[vertices];
        path = new int[vertices];
    }

    /** Empties the tree, and roots it at one of an end port's LIDs. */
    void reset(Port destination, int lid) {
        this.lid = lid;
        destinationSwitch = destination.node().isSwitch() ? destination.node().index() : NONE;
        destinationEnd = destination.index();
        round++;
        size = 0;
    }

    /** Adds the route from a vertex, following it only until it joins one that is known. */
    Ending add(int start) {
        int length = 0;
        int vertex = start;
        for (; vertex != NONE && seenInRound[vertex] != round; vertex = next[vertex]) {
            seenInRound[vertex] = round;
            last[vertex] = NONE;
            path[length++] = vertex;
            step(vertex);
        }
        int end = vertex == NONE ? path[length - 1] : last[vertex] != NONE ? last[vertex] : closeLoop(vertex);
        int switches = vertex == NONE ? 0 : switchCount[vertex];
        while (length > 0) {
            vertex = path[--length];
            switches += graph.isSwitch(vertex) ? 1 : 0;
            switchCount[vertex] = switches;
            last[vertex] = end;
            order[size++] = vertex;
        }
        return endingAtLast[end];
    }

    /** Marks the vertices whose route passes {@code via} and arrives. The tree must be empty. */
    void markRoutesThrough(int via, BitSet marks) {
        if (add(via) != Ending.ARRIVED) {
            return;
        }
        BitSet upstream = new BitSet();
        upstream.set(via);
        int downstream = size;
        // Only a switch passes on the routes of others.
        if (graph.isSwitch(via)) {
            for (int vertex : graph.entries) {
                add(vertex);
            }
        }
        for (int i = downstream; i < size; i++) {
            upstream.set(order[i], next[order[i]] != NONE && upstream.get(next[order[i]]));
        }
        marks.or(upstream);
    }

    Ending ending(int vertex) {
        return endingAtLast[last[vertex]];
    }

    private void step(int vertex) {
        int out = graph.channel(vertex, lid);
        channel[vertex] = out;
        next[vertex] = NONE;
        Ending obstacle = out == NONE ? null : graph.obstacle[out];
        if (out == NONE) {
            endingAtLast[vertex] = switch (graph.exitPort(vertex, lid)) {
                case 0 -> vertex == destinationSwitch ? Ending.ARRIVED : Ending.MISDELIVERED;
                case UnicastTable.UNKNOWN -> Ending.NOT_SAVED;
                default -> Ending.NO_ROUTE;
            };
        } else if (obstacle != null) {
            endingAtLast[vertex] = obstacle;
        } else if (graph.nextSwitch[out] == NONE) {
            endingAtLast[vertex] = destinationSwitch == NONE && graph.nextEnd[out] == destinationEnd
                    ? Ending.ARRIVED
                    : Ending.MISDELIVERED;
        } else {
            next[vertex] = graph.nextSwitch[out];
        }
    }

    /** A loop ends at its lowest vertex, so that it has one name wherever it was entered. */
    private int closeLoop(int member) {
        int lowest = member;
        for (int vertex = next[member]; vertex != member; vertex = next[vertex]) {
            lowest = Math.min(lowest, vertex);
        }
        endingAtLast[lowest] = Ending.LOOP;
        return lowest;
    }
}
