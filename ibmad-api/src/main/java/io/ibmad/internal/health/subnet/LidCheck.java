package io.ibmad.internal.health.subnet;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.address.LidRange;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Each configured port has a range of unicast LIDs to itself. */
public final class LidCheck implements Check {
    private static final String REASSIGN = "Have the subnet manager reassign LIDs (opensm -r).";

    @Override
    public String name() {
        return "lids";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Map<Port, LidRange> lids = evidence.lids();
        if (lids.isEmpty()) {
            verdict.notRun("no port is known to be configured");
            return;
        }
        verdict.checked(count(lids.size(), "end port"));
        lids.forEach((port, range) -> {
            if (range.isEmpty() || range.base().value() % (1 << range.lmc()) != 0) {
                String flaw = range.isEmpty() ? " is not a unicast LID" : " is not a multiple of 2 to the LMC";
                verdict.add(finding(Problem.BAD_LID, "LID " + range.base() + flaw, List.of(Map.entry(port, range))));
            }
        });
        List<Map.Entry<Port, LidRange>> ascending = lids.entrySet().stream()
                .filter(port -> !port.getValue().isEmpty())
                .sorted(Comparator.comparingInt(port -> port.getValue().first().value()))
                .toList();
        for (int from = 0, to = 0; from < ascending.size(); from = to) {
            int last = ascending.get(from).getValue().last().value();
            while (to < ascending.size() && ascending.get(to).getValue().first().value() <= last) {
                last = Math.max(last, ascending.get(to++).getValue().last().value());
            }
            if (to - from > 1) {
                String summary =
                        "LID " + ascending.get(to - 1).getValue().first() + " is claimed by more than one port";
                verdict.add(finding(Problem.DUPLICATE_LID, summary, ascending.subList(from, to)));
            }
        }
    }

    private static Finding finding(Problem problem, String summary, List<Map.Entry<Port, LidRange>> ports) {
        List<String> seen = ports.stream()
                .map(port -> place(port.getKey()) + ": LID " + port.getValue().base() + ", LMC "
                        + port.getValue().lmc())
                .toList();
        return new Finding(
                problem,
                Severity.ERROR,
                summary,
                ports.stream().map(Map.Entry::getKey).toList(),
                seen,
                REASSIGN);
    }
}
