package io.ibmad.internal.health;

import static io.ibmad.internal.wording.Words.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ibmad.failure.Outcome;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Growth;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.wording.Words;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Questions about ports, and about what was read from them, that several checks ask. */
final class Ports {
    private Ports() {}

    static boolean isActive(Port port) {
        return port.linkStatus().filter(link -> link.state().isActive()).isPresent();
    }

    static boolean isHost(Port port) {
        return !port.node().isSwitch() && !port.node().isAggregationNode();
    }

    /** A reply does not say who sent it, so a port is asked by LID only if no other has that LID. */
    static boolean ownsItsLid(Port port, Topology topology) {
        return topology.port(port.lid()).isPresent();
    }

    /** The port that has the GUID and LID under which this one goes. */
    static Port endPort(Port port) {
        return port.node().isSwitch() ? port.node().port(0) : port;
    }

    /** The same port for both ends of a cable. */
    static Port firstEnd(Port port) {
        return port.link().map(Link::first).orElse(port);
    }

    /** The ports grouped by cable, in order. */
    static Collection<List<Port>> byCable(Stream<Port> ports) {
        return ports.collect(groupingBy(Ports::firstEnd, LinkedHashMap::new, toList()))
                .values();
    }

    /** The values that were read. Whether others were not goes on record. */
    static <T> Map<Port, T> answered(Map<Port, Outcome<T>> outcomes, Verdict verdict, String noun) {
        Map<Port, T> values = answered(outcomes);
        if (values.size() < outcomes.size()) {
            verdict.missed(count(outcomes.size() - values.size(), noun) + " did not answer");
        }
        return values;
    }

    static <T> Map<Port, T> answered(Map<Port, Outcome<T>> outcomes) {
        Map<Port, T> values = LinkedHashMap.newLinkedHashMap(outcomes.size());
        outcomes.forEach((port, outcome) -> {
            if (outcome instanceof Outcome.Success<T>(T value)) {
                values.put(port, value);
            }
        });
        return values;
    }

    /** The growth that a check over samples needs. If there is none, or only some, the verdict says so. */
    static Map<Port, Growth> growth(Evidence evidence, Verdict verdict) {
        if (evidence.sampleCount() < 2) {
            verdict.notRun(Words.ONE_SAMPLE);
            return Map.of();
        }
        Map<Port, Growth> growth = evidence.growth();
        if (growth.isEmpty()) {
            verdict.notRun("no port could be read twice");
            return growth;
        }
        List<Port> up = evidence.topology().ports().stream().filter(Port::isUp).toList();
        long sampled = up.stream().filter(growth::containsKey).count();
        verdict.checked(count(sampled, "port") + " over " + count(evidence.sampleCount(), "sample"));
        if (sampled < up.size()) {
            verdict.missed(count(up.size() - sampled, "port") + " not read twice");
        }
        return growth;
    }
}
