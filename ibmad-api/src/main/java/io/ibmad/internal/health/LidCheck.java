package io.ibmad.internal.health;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.address.Lid;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Each configured port has a range of unicast LIDs to itself. */
public final class LidCheck implements Check {
    private static final String REASSIGN = "Have the subnet manager reassign LIDs (opensm -r).";

    @Override
    public String name() {
        return "lids";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        // A port in Init keeps whatever LID it last had, and the check of links reports it.
        List<Port> ports = evidence.activeEndPorts().stream()
                .filter(port -> port.portInfo().isPresent())
                .sorted(Comparator.comparingInt(LidCheck::first))
                .toList();
        if (ports.isEmpty()) {
            verdict.notRun("no link is active, so no port is configured");
            return;
        }
        verdict.checked(count(ports.size(), "end port"));
        List<Port> overlapping = new ArrayList<>();
        int end = 0;
        for (Port port : ports) {
            if (!lid(port).isUnicast() || first(port) != lid(port).value()) {
                String flaw = lid(port).isUnicast() ? "is not a multiple of 2 to the LMC" : "is not a unicast LID";
                verdict.add(finding(Problem.BAD_LID, "LID " + lid(port) + " " + flaw, List.of(port)));
            }
            if (lid(port).isUnicast()) {
                if (first(port) >= end) {
                    reportOverlap(overlapping, verdict);
                    overlapping.clear();
                }
                overlapping.add(port);
                end = Math.max(end, first(port) + (1 << port.lmc()));
            }
        }
        reportOverlap(overlapping, verdict);
    }

    private static void reportOverlap(List<Port> ports, Verdict verdict) {
        if (ports.size() > 1) {
            String summary = "LID " + first(ports.getLast()) + " is claimed by more than one port";
            verdict.add(finding(Problem.DUPLICATE_LID, summary, ports));
        }
    }

    private static Finding finding(Problem problem, String summary, List<Port> ports) {
        List<String> seen = ports.stream()
                .map(port -> place(port) + ": LID " + lid(port) + ", LMC " + port.lmc())
                .toList();
        return new Finding(problem, Severity.ERROR, summary, ports, seen, REASSIGN);
    }

    private static Lid lid(Port port) {
        return port.portInfo().orElseThrow().lid();
    }

    /** A port ignores the lowest LMC bits of a LID. */
    private static int first(Port port) {
        return lid(port).value() & -(1 << port.lmc());
    }
}
