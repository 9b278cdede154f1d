package io.ibmad.health;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.time.Instant;
import java.util.List;

/**
 * The result of a health check.
 *
 * @param source the port, file or simulator that was checked
 * @param time when it began, by the fabric's clock
 * @param findings one for each cause, worst first
 * @param stages one for each check that was chosen
 */
public record HealthReport(Source source, Instant time, Topology topology, List<Finding> findings, List<Stage> stages) {
    /** Copies the lists. */
    public HealthReport {
        findings = List.copyOf(findings);
        stages = List.copyOf(stages);
    }

    /** Whether the checks read all that they asked for, and found no fault. */
    public boolean isHealthy() {
        return isComplete() && !hasFaults();
    }

    /** Whether there is a warning or an error. Notes do not count. */
    public boolean hasFaults() {
        return findings(Severity.NOTE).size() < findings.size();
    }

    /** Whether every stage {@linkplain Stage#isComplete() is complete}. */
    public boolean isComplete() {
        return stages.stream().allMatch(Stage::isComplete);
    }

    /** The findings that {@linkplain Finding#shows show} a problem, as their cause or as a symptom. */
    public List<Finding> findings(Problem problem) {
        return findings.stream().filter(finding -> finding.shows(problem)).toList();
    }

    /** The findings of one severity. */
    public List<Finding> findings(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .toList();
    }
}
