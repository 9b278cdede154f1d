package io.ibmad.internal.health.subnet;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.health.Ports;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import io.ibmad.topology.Port;
import io.ibmad.transport.Source;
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
        Map<Port, SmInfo> managers = evidence.managers();
        List<Port> masters = new ArrayList<>();
        List<String> seen = new ArrayList<>();
        managers.forEach((port, info) -> {
            seen.add(place(port) + ": " + info.state() + ", priority " + info.priority());
            if (info.state().equals(SmState.MASTER)) {
                masters.add(port);
            }
        });
        boolean sawAllPorts = Ports.endPorts(evidence.topology())
                .allMatch(port -> port.portInfo().isPresent() || !port.isUp());
        if (!sawAllPorts
                && evidence.source().kind() != Source.Kind.PORT
                && managers.isEmpty()
                && evidence.isComplete()) {
            verdict.notApplicable("the file does not hold that");
            return;
        }
        if (!sawAllPorts) {
            verdict.missed("a port that was not read may have a manager");
        }
        if (masters.size() == 1) {
            verdict.checked("master at " + place(masters.getFirst()));
            long standbys = managers.values().stream()
                    .filter(info -> info.state().equals(SmState.STANDBY))
                    .count();
            verdict.checked(standbys == 0 ? "no standby" : standbys + " on standby");
        } else if (masters.size() > 1) {
            verdict.checked(count(masters.size(), "master"));
            verdict.add(new Finding(
                    Problem.SEVERAL_MASTERS,
                    Severity.ERROR,
                    masters.size() + " subnet managers are master at once",
                    masters,
                    seen,
                    "Stop all but one, or give them the same SM_Key so that they elect one."));
        } else if (!evidence.isComplete() || !sawAllPorts) {
            verdict.notRun("the master may be among those that did not answer or were not asked");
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
}
