package io.ibmad.internal.health.evidence;

import io.ibmad.failure.IbmadException;
import io.ibmad.internal.health.Ports;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Questions about a topology that decide what is read. */
final class Topologies {
    private Topologies() {}

    /** The physical ports that are reached at an end port's LID. */
    static List<Port> behind(Port end) {
        return end.node().isSwitch() ? end.node().ports() : List.of(end);
    }

    /** The end ports that Active links join to the local port, or to any port if the local one is not known. */
    static List<Port> activeEndPorts(Topology topology) {
        Set<Port> reached = new HashSet<>();
        Deque<Port> next = new ArrayDeque<>(topology.origin()
                .map(Port::planes)
                .orElseGet(() -> Ports.endPorts(topology).toList()));
        for (Port end; (end = next.poll()) != null; ) {
            for (Port exit : behind(end)) {
                if (Ports.isActive(exit)) {
                    reached.add(end);
                    exit.peer()
                            .filter(Ports::isActive)
                            .map(Port::endPort)
                            .filter(reached::add)
                            .ifPresent(next::add);
                }
            }
        }
        return Ports.endPorts(topology).filter(reached::contains).toList();
    }

    /** Whether a node, a cable or a LID is not as it was. */
    static boolean hasChanged(Topology before, Topology now) {
        return !Difference.between(before, now).isEmpty()
                || Ports.endPorts(before)
                        .anyMatch(port -> now.port(port.id())
                                .filter(same -> !same.lid().equals(port.lid()))
                                .isPresent());
    }

    static Optional<IbmadException> causeOf(Gap gap) {
        return switch (gap) {
            case Gap.UnknownPeer peer -> Optional.of(peer.cause());
            case Gap.Unanswered node -> Optional.of(node.cause());
            default -> Optional.empty();
        };
    }
}
