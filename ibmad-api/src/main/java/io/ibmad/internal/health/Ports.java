package io.ibmad.internal.health;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Questions about ports that several checks ask. */
public final class Ports {
    private Ports() {}

    /** The same port for both ends of a cable. */
    public static Port firstEnd(Port port) {
        return port.link().map(Link::first).orElse(port);
    }

    /** A port, and its peer if that is known. */
    public static Stream<Port> bothEnds(Port port) {
        return Stream.concat(Stream.of(port), port.peer().stream());
    }

    /** The ports grouped by cable, in order. */
    public static Collection<List<Port>> byCable(Stream<Port> ports) {
        return ports.collect(groupingBy(Ports::firstEnd, LinkedHashMap::new, toList()))
                .values();
    }

    /** Where the state is not known, as in a file, a cable is worth trying. */
    public static boolean isActive(Port port) {
        return port.linkStatus()
                .map(link -> link.state().isActive())
                .orElse(port.route().isEmpty() && port.link().isPresent());
    }

    /** Whether the port is known to have no link. A file may not say. */
    public static boolean isDown(Port port) {
        return port.linkStatus().isPresent() && !port.isUp();
    }

    /** Whether the local port is an adapter's, and has no link. */
    public static boolean isCutOff(Topology topology) {
        return topology.origin()
                .filter(local -> local.isHost() && isDown(local))
                .isPresent();
    }

    /** The end ports of all nodes. */
    public static Stream<Port> endPorts(Topology topology) {
        return topology.nodes().stream().flatMap(node -> node.endPorts().stream());
    }
}
