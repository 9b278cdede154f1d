package io.ibmad.internal.health.links;

import static io.ibmad.internal.wording.Words.count;
import static java.util.stream.Collectors.toSet;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.internal.health.Ports;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Deviation;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.Plan;
import io.ibmad.topology.plan.SavedTopology;
import java.util.List;
import java.util.Set;

/** The fabric is as a plan or a saved topology says. */
public final class CablingCheck implements Check {
    private final Expectation expected;

    /** Compares with this. */
    public CablingCheck(Expectation expected) {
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
        List<Deviation> deviations = expected.deviations(actual);
        Set<Port> outages = evidence.outages().stream()
                .flatMap(outage -> outage.ports().stream())
                .collect(toSet());
        int unverified = 0;
        for (Deviation deviation : deviations) {
            // A node that discovery did not reach may be sound. Only an outage at its place speaks against it.
            if (deviation.kind() != Deviation.Kind.UNVERIFIED
                    || deviation.ports().stream().anyMatch(outages::contains)) {
                verdict.add(finding(deviation));
            } else {
                unverified += deviation.cables().size();
            }
        }
        switch (expected) {
            case Plan plan -> verdict.checked(count(plan.cables().size(), "planned cable"));
            case SavedTopology(Topology saved) -> {
                verdict.checked(count(saved.links().size(), "saved link"));
                reportHostsDown(saved, deviations, actual, verdict);
            }
        }
        if (unverified > 0) {
            verdict.missed(count(unverified, "cable") + " may lead to nodes that were not reached or have no name");
        }
    }

    private Finding finding(Deviation deviation) {
        return new Finding(
                Problem.TOPOLOGY_CHANGE,
                Severity.WARNING,
                deviation.summary(),
                deviation.ports(),
                deviation.details(),
                expected instanceof Plan
                        ? "Cable it as planned or, if the fabric is right, correct the plan."
                        : "Put it back as it was or, if the change is meant, save the topology anew.");
    }

    private static void reportHostsDown(Topology saved, List<Deviation> deviations, Topology actual, Verdict verdict) {
        Set<PortId> vacated = deviations.stream()
                .filter(deviation -> deviation.kind() == Deviation.Kind.DEVICE_MISSING)
                .flatMap(deviation -> deviation.ports().stream())
                .map(Port::id)
                .collect(toSet());
        HostsDown.report(
                saved,
                port -> port.peer().map(Port::id).filter(vacated::contains).isPresent(),
                actual,
                verdict);
    }
}
