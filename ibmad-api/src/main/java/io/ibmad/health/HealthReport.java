package io.ibmad.health;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Severity;
import io.ibmad.topology.Topology;
import java.time.Instant;
import java.util.List;

/**
 * The result of a health check.
 *
 * @param time when it began, by the fabric's clock
 * @param findings one for each cause, worst first
 * @param stages one for each check that was chosen
 */
public record HealthReport(Instant time, Topology topology, List<Finding> findings, List<Stage> stages) {
    /** Copies the lists. */
    public HealthReport {
        findings = List.copyOf(findings);
        stages = List.copyOf(stages);
    }

    /** Whether there is no warning and no error. Notes, and {@linkplain Stage#coverage checks not run}, do not count. */
    public boolean isHealthy() {
        return findings(Severity.NOTE).size() == findings.size();
    }

    /** The findings of one severity. */
    public List<Finding> findings(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .toList();
    }
}
