package io.ibmad.internal.health;

import static io.ibmad.internal.wording.Words.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ibmad.Readings;
import io.ibmad.failure.IbmadException;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Growth;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.survey.PortReads;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Questions about ports, and about what was read from them, that several checks ask. */
public final class Ports {
    private Ports() {}

    /** The same port for both ends of a cable. */
    public static Port firstEnd(Port port) {
        return port.link().map(Link::first).orElse(port);
    }

    /** The ports grouped by cable, in order. */
    static Collection<List<Port>> byCable(Stream<Port> ports) {
        return ports.collect(groupingBy(Ports::firstEnd, LinkedHashMap::new, toList()))
                .values();
    }

    /** Where the state is not known, as in a file, a cable is worth trying. */
    static boolean isActive(Port port) {
        return port.linkStatus()
                .map(link -> link.state().isActive())
                .orElse(port.route().isEmpty() && port.link().isPresent());
    }

    static boolean isDown(Port port) {
        return port.linkStatus().isPresent() && !port.isUp();
    }

    /** Whether the local port is an adapter's, and has no link. */
    static boolean isCutOff(Topology topology) {
        return topology.origin()
                .filter(local -> local.isHost() && isDown(local))
                .isPresent();
    }

    static Stream<Port> endPorts(Topology topology) {
        return topology.nodes().stream().flatMap(node -> node.endPorts().stream());
    }

    /** The physical ports that are reached at an end port's LID. */
    static List<Port> behind(Port end) {
        return end.node().isSwitch() ? end.node().ports() : List.of(end);
    }

    /** The end ports that Active links join to the local port, or to any port if the local one is not known. */
    static List<Port> activeEndPorts(Topology topology) {
        Set<Port> reached = new HashSet<>();
        Deque<Port> next = new ArrayDeque<>(topology.origin()
                .map(Port::planes)
                .orElseGet(() -> endPorts(topology).toList()));
        for (Port end; (end = next.poll()) != null; ) {
            for (Port exit : behind(end)) {
                if (isActive(exit)) {
                    reached.add(end);
                    exit.peer()
                            .filter(Ports::isActive)
                            .map(Port::endPort)
                            .filter(reached::add)
                            .ifPresent(next::add);
                }
            }
        }
        return endPorts(topology).filter(reached::contains).toList();
    }

    /** Whether a node, a cable or a LID is not as it was. */
    static boolean hasChanged(Topology before, Topology now) {
        return !Difference.between(before, now).isEmpty()
                || endPorts(before)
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

    /** The ports that were asked and stayed silent. */
    static Map<Port, IbmadException> timeouts(Readings<?> readings) {
        Map<Port, IbmadException> silent = new LinkedHashMap<>(readings.failures());
        silent.values().removeIf(cause -> !PortReads.isSilence(cause));
        return silent;
    }

    /** The growth that a check over samples needs. If there is none, the verdict says why. */
    static Map<Port, Growth> growth(Evidence evidence, Verdict verdict) {
        if (evidence.sampleCount() < 2) {
            verdict.notApplicable("needs two or more samples");
            return Map.of();
        }
        long sampled = evidence.growth().keySet().stream().filter(Port::isUp).count();
        if (sampled == 0) {
            verdict.notRun("no port could be read twice");
        } else {
            verdict.checked(count(sampled, "port") + " over " + count(evidence.sampleCount(), "sample"));
        }
        return evidence.growth();
    }
}
