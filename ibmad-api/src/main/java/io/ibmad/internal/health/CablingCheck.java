package io.ibmad.internal.health;

import static io.ibmad.internal.wording.Words.count;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Link;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The fabric is as a saved topology says. */
public final class CablingCheck implements Check {
    private final Topology expected;

    /** Compares with this topology. */
    public CablingCheck(Topology expected) {
        this.expected = expected;
    }

    @Override
    public String name() {
        return "cabling";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Topology actual = evidence.topology();
        if (Ports.isCutOff(actual)) {
            verdict.notRun("there is nothing to compare");
            return;
        }
        verdict.checked(count(expected.links().size(), "saved link"));
        Set<Node> missing = new HashSet<>();
        for (Difference difference : Difference.between(expected, actual)) {
            if (difference instanceof Difference.NodeMissing(Node node, List<Node> _)) {
                missing.add(node);
            }
            List<Port> ports = where(difference)
                    .flatMap(port -> actual.port(port.id()).stream())
                    .toList();
            // A node that discovery did not reach may be sound. Only an outage at its place speaks against it.
            boolean unseen =
                    difference instanceof Difference.NodeSilent || difference instanceof Difference.CableSilent;
            if (!unseen
                    || evidence.outages().stream().anyMatch(outage -> !Collections.disjoint(outage.ports(), ports))) {
                verdict.add(new Finding(
                        Problem.TOPOLOGY_CHANGE,
                        Severity.WARNING,
                        difference.toString(),
                        ports,
                        List.of(),
                        "Put it back as it was or, if the change is meant, save the topology anew."));
            }
        }
        HostsDown.report(expected, port -> missing.contains(port.node()), actual, verdict);
    }

    /** The ports concerned, of either topology. */
    private static Stream<Port> where(Difference difference) {
        return switch (difference) {
            case Difference.NodeMissing(Node node, List<Node> _) -> neighbours(node);
            case Difference.NodeSilent(Node node, List<Node> _) -> neighbours(node);
            case Difference.NodeAdded(Node node, List<Node> _) -> neighbours(node);
            case Difference.NodeReplaced(Node _, Node node) -> neighbours(node);
            case Difference.CableMissing(Link link) -> Stream.of(link.first(), link.second());
            case Difference.CableSilent(Link link) -> Stream.of(link.first(), link.second());
            case Difference.CableAdded(Link link) -> Stream.of(link.first());
            case Difference.CableMoved(Link _, Link link) -> Stream.of(link.first());
            case Difference.LinkNarrower(Link _, Link link) -> Stream.of(link.first());
            case Difference.LinkSlower(Link _, Link link) -> Stream.of(link.first());
        };
    }

    private static Stream<Port> neighbours(Node node) {
        return node.ports().stream().flatMap(port -> port.peer().stream());
    }
}
