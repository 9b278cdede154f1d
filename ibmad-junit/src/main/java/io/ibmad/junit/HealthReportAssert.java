package io.ibmad.junit;

import io.ibmad.health.HealthReport;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractObjectAssert;

/** Assertions about the result of a health check. */
public final class HealthReportAssert extends AbstractObjectAssert<HealthReportAssert, HealthReport> {
    HealthReportAssert(HealthReport report) {
        super(report, HealthReportAssert.class);
    }

    /** It {@linkplain HealthReport#isHealthy is healthy}. */
    public HealthReportAssert isHealthy() {
        isNotNull();
        if (!actual.isHealthy()) {
            throw failure("Expected a healthy fabric, but %s", contents());
        }
        return this;
    }

    /** It has a finding of this kind, as a cause or as a symptom. */
    public HealthReportAssert hasFinding(Problem problem) {
        isNotNull();
        if (findings(problem).findAny().isEmpty()) {
            throw failure("Expected a finding of %s, but %s", problem, contents());
        }
        return this;
    }

    /** It has a finding of this kind at the port, or at the other end of the port's cable. Port 0 is a whole switch. */
    public HealthReportAssert hasFinding(Problem problem, SimulatedPort at) {
        isNotNull();
        if (findings(problem)
                .flatMap(finding -> finding.ports().stream())
                .flatMap(port -> Stream.concat(Stream.of(port), port.peer().stream()))
                .noneMatch(port -> isSame(port, at))) {
            throw failure("Expected a finding of %s at %s, but %s", problem, at, contents());
        }
        return this;
    }

    private Stream<Finding> findings(Problem problem) {
        return withSymptoms(actual.findings())
                .filter(finding -> finding.problem().equals(problem));
    }

    private static Stream<Finding> withSymptoms(List<Finding> findings) {
        return findings.stream()
                .flatMap(finding -> Stream.concat(Stream.of(finding), withSymptoms(finding.symptoms())));
    }

    private static boolean isSame(Port port, SimulatedPort simulated) {
        return port.node().guid().equals(simulated.node().guid()) && port.number() == simulated.number();
    }

    private String contents() {
        List<String> incomplete = actual.stages().stream()
                .filter(stage -> !stage.isComplete())
                .map(stage -> stage.name() + ": " + stage.summary())
                .toList();
        return (actual.findings().isEmpty()
                        ? "the report has no findings"
                        : "the report has:" + Lines.of(actual.findings()))
                + (incomplete.isEmpty() ? "" : "\nThese checks did not see everything:" + Lines.of(incomplete));
    }
}
