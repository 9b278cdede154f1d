package io.ibmad.internal.health;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;
import static java.util.Objects.requireNonNull;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.PKey;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.Outcome;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every node answers, by directed route and at its LID. */
public final class NodeCheck implements Check {
    private static final String REVIVE =
            "See whether it is hung, booting, or protected by an M_Key; restart it if hung.";

    @Override
    public String name() {
        return "nodes";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Topology topology = evidence.topology();
        verdict.checked(count(topology.nodes().size(), "node"));
        Set<Node> fellSilent = new HashSet<>();
        for (Gap gap : topology.gaps()) {
            if (gap instanceof Gap.Unanswered(PortId id, DirectedRoute _, IbmadException cause)) {
                Port port = Ports.endPort(topology.port(id).orElseThrow());
                fellSilent.add(port.node());
                verdict.add(silent("Node stopped answering", List.of(port), List.of(cause.getMessage())));
            }
        }
        Map<Port, Gap.UnknownPeer> blind = new LinkedHashMap<>();
        for (Gap gap : topology.gaps()) {
            Port port = topology.port(gap.port()).orElseThrow();
            if (gap instanceof Gap.UnknownPeer peer && !fellSilent.contains(port.node())) {
                blind.put(port, peer);
            }
        }
        for (List<Port> ports : SilentPeers.group(evidence, blind.keySet())) {
            Gap.UnknownPeer first = requireNonNull(blind.get(ports.getFirst()));
            String summary = ports.size() == 1
                    ? "Link is up, but the node beyond it does not answer"
                    : ports.size() + " links are up, but the switch or nodes beyond them do not answer";
            verdict.add(silent(
                    summary,
                    ports,
                    List.of("Route " + first.route() + ": " + first.cause().problem())));
        }
        unreachable(evidence, fellSilent, verdict);
    }

    private static Finding silent(String summary, List<Port> ports, List<String> evidence) {
        return new Finding(Problem.SILENT_NODE, Severity.ERROR, summary, ports, evidence, REVIVE);
    }

    /** One wrong forwarding table cuts off many nodes, so they share a finding. */
    private static void unreachable(Evidence evidence, Set<Node> fellSilent, Verdict verdict) {
        Map<Port, IbmadException> timeouts = new LinkedHashMap<>();
        Set<Port> answered = new HashSet<>();
        evidence.counters().forEach((port, outcome) -> {
            if (outcome instanceof Outcome.Failure<PerfCounters>(MadTimeoutException cause)) {
                timeouts.putIfAbsent(Ports.endPort(port), cause);
            } else {
                answered.add(Ports.endPort(port));
            }
        });
        if (evidence.counters().isEmpty()) {
            verdict.missed("none could be asked by LID");
        }
        timeouts.keySet().removeIf(port -> answered.contains(port) || fellSilent.contains(port.node()));
        if (timeouts.isEmpty()) {
            return;
        }
        // Partitions keep packets from some hosts by design.
        Map<Port, Set<PKey>> keys = Ports.answered(evidence.pKeys());
        Set<PKey> local = keys.get(evidence.topology().origin().orElseThrow());
        timeouts.keySet().removeIf(port -> isFencedOff(local, keys.get(port)));
        if (!timeouts.isEmpty()) {
            verdict.add(new Finding(
                    Problem.UNREACHABLE_NODE,
                    Severity.ERROR,
                    count(timeouts.size(), "node") + " answered by directed route, but not by LID",
                    List.copyOf(timeouts.keySet()),
                    timeouts.entrySet().stream()
                            .map(node -> place(node.getKey()) + ", LID "
                                    + node.getKey().lid() + ": "
                                    + node.getValue().problem())
                            .toList(),
                    "Check the routes. If they are right, the node's performance agent is hung."));
        }
    }

    private static boolean isFencedOff(@Nullable Set<PKey> local, @Nullable Set<PKey> remote) {
        return local != null
                && remote != null
                && local.stream()
                        .filter(key -> key.partition() == PKey.DEFAULT.partition())
                        .noneMatch(key -> remote.stream().anyMatch(key::canTalkTo));
    }
}
