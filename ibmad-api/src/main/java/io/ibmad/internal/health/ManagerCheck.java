package io.ibmad.internal.health;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** There is exactly one master subnet manager. */
public final class ManagerCheck implements Check {
    @Override
    public String name() {
        return "managers";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        List<Port> masters = masters(evidence);
        List<String> seen = new ArrayList<>();
        evidence.managers().forEach((port, outcome) -> seen.add(place(port) + ": " + describe(outcome)));
        if (masters.size() == 1) {
            verdict.checked("master at " + place(masters.getFirst()));
            int others = Ports.answered(evidence.managers(), verdict, "manager").size() - 1;
            verdict.checked(others == 0 ? "no standby" : others + " on standby");
        } else if (masters.size() > 1) {
            verdict.checked(count(masters.size(), "master"));
            verdict.add(new Finding(
                    Problem.SEVERAL_MASTERS,
                    Severity.ERROR,
                    masters.size() + " subnet managers are master at once",
                    masters,
                    seen,
                    "Stop all but one, or give them the same SM_Key so that they elect one."));
        } else if (evidence.topology().ports().stream().noneMatch(Port::isUp)) {
            verdict.notRun("the local port has no link");
        } else if (mayBeHidden(evidence)) {
            verdict.notRun("the master may be on or behind a node that does not answer");
        } else {
            verdict.checked("no master");
            verdict.add(new Finding(
                    Problem.NO_MASTER,
                    Severity.ERROR,
                    "No subnet manager is master",
                    List.of(),
                    seen.isEmpty() ? List.of("No port has a subnet manager") : seen,
                    "Start one, such as OpenSM. Until then no link that comes up carries traffic."));
        }
    }

    static List<Port> masters(Evidence evidence) {
        return Ports.answered(evidence.managers()).entrySet().stream()
                .filter(manager -> manager.getValue().state().equals(SmState.MASTER))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean mayBeHidden(Evidence evidence) {
        Topology topology = evidence.topology();
        return !topology.gaps().isEmpty()
                && topology.origin()
                        .flatMap(Port::portInfo)
                        .map(PortInfo::masterSmLid)
                        .filter(lid -> lid.isUnicast() && topology.port(lid).isEmpty())
                        .isPresent();
    }

    private static String describe(Outcome<SmInfo> outcome) {
        return switch (outcome) {
            case Outcome.Success<SmInfo>(SmInfo info) -> info.state() + ", priority " + info.priority();
            case Outcome.Failure<SmInfo>(IbmadException cause) -> cause.problem();
        };
    }
}
