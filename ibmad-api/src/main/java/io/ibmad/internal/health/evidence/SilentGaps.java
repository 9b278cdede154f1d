package io.ibmad.internal.health.evidence;

import io.ibmad.Fabric;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.survey.Probes;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmpAttribute;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the gaps of a discovery at which a node is itself silent, and not just cut off. A request also times out when
 * anything on its way is dead, so silence counts against a node only if the neighbour that leads to it answers, and has
 * its port up, before and after.
 */
final class SilentGaps {
    private final Fabric fabric;

    SilentGaps(Fabric fabric) {
        this.fabric = fabric;
    }

    /** Those of the wanted ports that lead to a silent node, each with the failure that discovery met there. */
    Map<Port, IbmadException> confirm(Topology seen, Predicate<Port> wanted) {
        Map<Port, Gap> gaps = new LinkedHashMap<>();
        for (Gap gap : seen.gaps()) {
            if (Topologies.causeOf(gap)
                    .filter(cause -> Outcome.Kind.of(cause) == Outcome.Kind.FAILED)
                    .isPresent()) {
                seen.port(gap.port())
                        .flatMap(port -> gap instanceof Gap.UnknownPeer
                                ? Optional.of(port)
                                : arrivalAt(port).peer())
                        .filter(wanted)
                        .ifPresent(lastHop -> gaps.putIfAbsent(lastHop, gap));
            }
        }
        keepThoseUp(seen, gaps.keySet());
        keepThoseSilentAgain(gaps, Gap.UnknownPeer.class, NodeInfo.TYPE);
        keepThoseSilentAgain(gaps, Gap.Unanswered.class, PortInfo.TYPE);
        keepThoseUp(seen, gaps.keySet());
        Map<Port, IbmadException> causes = new LinkedHashMap<>();
        gaps.forEach((port, gap) -> causes.put(port, Topologies.causeOf(gap).orElseThrow()));
        return causes;
    }

    /** The port at which a node's directed route enters it. */
    private static Port arrivalAt(Port port) {
        Node node = port.node();
        return node.isSwitch()
                ? node.port(node.nodeInfo().map(NodeInfo::localPortNum).orElse(0))
                : port;
    }

    private void keepThoseUp(Topology seen, Set<Port> ports) {
        Map<Port, PortInfo> states =
                fabric.survey(seen).get(PortInfo.TYPE, List.copyOf(ports)).answered();
        ports.removeIf(port -> !states.containsKey(port) || !states.get(port).isUp());
    }

    /** Asks again where a request timed out. A node that gave a bad answer has shown that the way to it is open. */
    private <A extends SmpAttribute<A>> void keepThoseSilentAgain(
            Map<Port, Gap> gaps, Class<? extends Gap> kind, AttributeType<A> type) {
        List<Port> ports = gaps.keySet().stream()
                .filter(port -> kind.isInstance(gaps.get(port))
                        && Topologies.causeOf(gaps.get(port)).orElseThrow() instanceof MadTimeoutException)
                .toList();
        Set<Port> silent = new Probes(Surveyor.of(fabric)).failingBeyond(type, ports);
        ports.stream().filter(port -> !silent.contains(port)).forEach(gaps::remove);
    }
}
