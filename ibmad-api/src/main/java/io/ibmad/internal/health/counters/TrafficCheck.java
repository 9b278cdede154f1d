package io.ibmad.internal.health.counters;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.number;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Growth;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.pma.Counter;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** No port waits long for credits, and what one end of a cable sends the other counts. */
public final class TrafficCheck implements Check {
    private final long waitTicksPerSecond;

    /** Takes a faster PortXmitWait for congestion. */
    public TrafficCheck(long waitTicksPerSecond) {
        this.waitTicksPerSecond = waitTicksPerSecond;
    }

    @Override
    public String name() {
        return "traffic";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Map<Port, Growth> growth = GrowthCheck.sampled(evidence, verdict);
        congestion(growth, verdict);
        frozen(growth, verdict);
    }

    /** Back-pressure spreads from one slow link to many, so they share a finding, worst first. */
    private void congestion(Map<Port, Growth> growth, Verdict verdict) {
        Map<Port, Long> waits = new LinkedHashMap<>();
        growth.forEach((port, seen) -> {
            if (seen.counts().containsKey(Counter.XMIT_WAIT)) {
                waits.put(port, Math.round(seen.perSecond(Counter.XMIT_WAIT)));
            }
        });
        if (waits.size() < growth.size()) {
            verdict.checked("no usable PortXmitWait at " + count(growth.size() - waits.size(), "port"));
        }
        List<Map.Entry<Port, Long>> congested = waits.entrySet().stream()
                .filter(port -> port.getValue() > waitTicksPerSecond)
                .sorted(Map.Entry.<Port, Long>comparingByValue().reversed())
                .toList();
        if (!congested.isEmpty()) {
            verdict.add(new Finding(
                    Problem.CONGESTION,
                    Severity.WARNING,
                    "Congestion at " + count(congested.size(), "port"),
                    congested.stream().map(Map.Entry::getKey).toList(),
                    congested.stream()
                            .map(port -> place(port.getKey()) + ": PortXmitWait +" + number(port.getValue()) + "/s")
                            .toList(),
                    "Follow the waiting ports to where they end: a slow receiver, a slow link or too many routes."));
        }
    }

    private static void frozen(Map<Port, Growth> growth, Verdict verdict) {
        Map<Node, List<Port>> frozen = new LinkedHashMap<>();
        growth.forEach((port, seen) -> {
            if (seen.stoodStill() && sentTo(port, growth) != 0) {
                frozen.computeIfAbsent(port.node(), _ -> new ArrayList<>()).add(port);
            }
        });
        frozen.values()
                .forEach(ports -> verdict.add(new Finding(
                        Problem.FROZEN_COUNTERS,
                        Severity.WARNING,
                        "Counters do not count",
                        ports,
                        ports.stream()
                                .map(port -> place(port) + " counted none of the "
                                        + count(sentTo(port, growth), "packet") + " that its peer sent")
                                .toList(),
                        "Restart the device or update its firmware. Until then its errors go unseen too.")));
    }

    private static long sentTo(Port port, Map<Port, Growth> growth) {
        return port.peer()
                .map(growth::get)
                .map(peer -> peer.of(Counter.XMIT_PACKETS))
                .orElse(0L);
    }
}
