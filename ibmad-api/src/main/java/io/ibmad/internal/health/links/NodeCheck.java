package io.ibmad.internal.health.links;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Outage;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Every node answers, by directed route and at its LID, for as long as the run lasts. */
public final class NodeCheck implements Check {
    @Override
    public String name() {
        return "nodes";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        verdict.checked(count(
                evidence.topology().nodes().stream()
                        .filter(node -> node.endPorts().stream().anyMatch(evidence::covers))
                        .count(),
                "node"));
        evidence.outages().forEach(outage -> verdict.add(finding(outage, evidence.topology())));
        Set<Port> cutOff = evidence.outages().stream()
                .filter(outage -> outage.kind() == Outage.Kind.LOST_LINK)
                .flatMap(outage -> outage.ports().stream())
                .flatMap(port -> port.peer().stream())
                .collect(Collectors.toSet());
        if (!cutOff.isEmpty()) {
            HostsDown.report(evidence.topology(), cutOff::contains, evidence.topology(), verdict);
        }
    }

    private static Finding finding(Outage outage, Topology topology) {
        List<Port> ports = outage.ports();
        String revive = "See whether it is hung, booting, or protected by an M_Key; restart it if hung.";
        return switch (outage.kind()) {
            case SILENT_NODE -> silent("Node stopped answering", outage, revive);
            case SILENT_PEER ->
                silent(
                        ports.size() == 1
                                ? "Link is up, but the node beyond it does not answer"
                                : ports.size() + " links are up, but the switch or nodes beyond them do not answer",
                        outage,
                        topology.links().isEmpty() ? revive + " This host may also block SMPs." : revive);
            case SILENT_AGENT ->
                silent(
                        "No counters come from " + count(ports.size(), "node"),
                        outage,
                        "See whether the node or its performance agent is hung, or wants a PM_Key.");
            case LOST_LINK ->
                new Finding(
                        Problem.LOST_LINK,
                        Severity.ERROR,
                        "Lost " + count(ports.size(), "link") + " to "
                                + place(ports.getFirst().peer().orElseThrow().endPort()),
                        ports,
                        outage.seen(),
                        "See whether that node has power and is running. If it is, look at its cables.");
            // The fault lies in the tables, so the finding is at none of the nodes that suffer from it.
            case NO_ROUTE ->
                new Finding(
                        Problem.UNREACHABLE_NODE,
                        Severity.ERROR,
                        "The forwarding tables cut " + count(ports.size(), "node") + " off from here",
                        List.of(),
                        outage.seen(),
                        "Have the subnet manager route the fabric anew.");
        };
    }

    private static Finding silent(String summary, Outage outage, String nextStep) {
        return new Finding(Problem.SILENT_NODE, Severity.ERROR, summary, outage.ports(), outage.seen(), nextStep);
    }
}
