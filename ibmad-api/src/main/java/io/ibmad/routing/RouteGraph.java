package io.ibmad.routing;

import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fabric as arrays. All sources on one switch have the same routes from there on, so they are <i>folded</i> into it:
 * the switch stands for them all.
 *
 * <p>A <i>vertex</i> is a switch, by its index in the topology, or after those a source that is not folded. A
 * <i>channel</i> is one direction of a cable, by the index of the port that it leaves.
 */
final class RouteGraph {
    static final int NONE = -1;

    final List<Port> channels;
    final List<Port> ends;
    final List<Node> switches;

    /** By switch. */
    final @Nullable UnicastTable[] tables;

    /** By switch: its port count, and the channel that leaves its port 1. */
    final int[] portCount;

    final int[] firstChannel;

    /** By channel: why it cannot be followed, and the switch that it leads to or {@link #NONE}. */
    final @Nullable Ending[] obstacle;

    final int[] nextSwitch;

    /** By channel: the index of the end port that it leads to, which for a plane is the first plane; or {@link #NONE}. */
    final int[] nextEnd;

    /** By index in {@link #ends}: that port's planes, and the vertex where the routes of each start. */
    final List<List<Port>> planes;

    final int[][] entry;

    /** By vertex: the ends whose routes start there. */
    final List<List<Port>> sources = new ArrayList<>();

    /** The vertices that have sources. */
    final int[] entries;

    RouteGraph(Topology topology, ForwardingTables saved, List<Port> ends, Predicate<Port> keepUnfolded) {
        this.ends = ends;
        channels = topology.ports();
        switches = topology.switches();
        tables = new UnicastTable[switches.size()];
        portCount = new int[switches.size()];
        firstChannel = new int[switches.size()];
        for (Node node : switches) {
            tables[node.index()] = saved.unicast(node.guid()).orElse(null);
            portCount[node.index()] = node.portCount();
            firstChannel[node.index()] =
                    node.ports().isEmpty() ? NONE : node.port(1).index();
            sources.add(new ArrayList<>());
        }
        obstacle = new Ending[channels.size()];
        nextSwitch = new int[channels.size()];
        nextEnd = new int[channels.size()];
        for (Port port : channels) {
            obstacle[port.index()] = SavedNode.obstacle(port).orElse(null);
            Port peer = port.peer().orElse(null);
            nextSwitch[port.index()] =
                    peer != null && peer.node().isSwitch() ? peer.node().index() : NONE;
            nextEnd[port.index()] = peer == null || peer.node().isSwitch()
                    ? NONE
                    : peer.planes().getFirst().index();
        }
        planes = ends.stream().map(RouteGraph::sendingPlanes).toList();
        entry = new int[ends.size()][];
        for (int i = 0; i < entry.length; i++) {
            entry[i] = planes.get(i).stream()
                    .mapToInt(plane -> addSource(plane, keepUnfolded))
                    .toArray();
        }
        entries = IntStream.range(0, sources.size())
                .filter(vertex -> !sources.get(vertex).isEmpty())
                .toArray();
    }

    /** The planes that routes start at. A port with none that is up keeps one, so that its routes count as lost. */
    static List<Port> sendingPlanes(Port end) {
        List<Port> up = end.planes().stream().filter(Port::isUp).toList();
        return up.isEmpty() ? List.of(end) : up;
    }

    /** Returns the vertex at which the routes of this end port start. */
    private int addSource(Port end, Predicate<Port> keepUnfolded) {
        int vertex = end.node().isSwitch() ? end.node().index() : nextSwitch[end.index()];
        if (!end.node().isSwitch() && (vertex == NONE || obstacle[end.index()] != null || keepUnfolded.test(end))) {
            vertex = sources.size();
            sources.add(new ArrayList<>(1));
        }
        sources.get(vertex).add(end);
        return vertex;
    }

    int vertexCount() {
        return sources.size();
    }

    boolean isSwitch(int vertex) {
        return vertex < tables.length;
    }

    /** The number of routes that start at a vertex for one LID of an end, which has no route to itself. */
    int weight(int vertex, int destination) {
        int routes = sources.get(vertex).size();
        for (int own : entry[destination]) {
            routes -= own == vertex ? 1 : 0;
        }
        return routes;
    }

    /** The ports whose routes to a destination start at this vertex. */
    Stream<Port> sourcesAt(int vertex, Port destination) {
        List<Port> own = destination.planes();
        return sources.get(vertex).stream().filter(source -> !own.contains(source));
    }

    /** The channel that a vertex sends the LID into, or {@link #NONE}. */
    int channel(int vertex, int lid) {
        if (!isSwitch(vertex)) {
            return sources.get(vertex).getFirst().index();
        }
        int port = exitPort(vertex, lid);
        return port >= 1 && port <= portCount[vertex] ? firstChannel[vertex] + port - 1 : NONE;
    }

    int exitPort(int switchVertex, int lid) {
        UnicastTable table = tables[switchVertex];
        return table == null ? UnicastTable.UNKNOWN : table.exitPort(lid);
    }
}
