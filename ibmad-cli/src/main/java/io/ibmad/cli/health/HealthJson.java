package io.ibmad.cli.health;

import static io.ibmad.cli.json.Json.object;

import io.ibmad.cli.json.PortRef;
import io.ibmad.health.HealthReport;
import io.ibmad.health.LocalReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import io.ibmad.internal.report.Phrases;

/** A report as JSON. */
final class HealthJson {
    private HealthJson() {}

    static Object of(HealthReport report) {
        return object(
                "source",
                report.source(),
                "time",
                report.time(),
                "healthy",
                report.isHealthy(),
                "complete",
                report.isComplete(),
                "withoutSmps",
                report.topology().withoutSmps().isPresent(),
                "nodes",
                report.topology().nodes().size(),
                "links",
                report.topology().links().size(),
                "findings",
                report.findings().stream().map(HealthJson::finding),
                "stages",
                report.stages().stream().map(HealthJson::stage));
    }

    static Object of(LocalReport report) {
        return object(
                "healthy",
                report.isHealthy(),
                "complete",
                report.isComplete(),
                "ports",
                report.ports().entrySet().stream()
                        .map(port -> object("name", port.getKey(), "report", of(port.getValue()))));
    }

    private static Object finding(Finding finding) {
        return object(
                "problem", finding.problem().name(),
                "severity", Phrases.word(finding.severity()),
                "summary", finding.summary(),
                "ports", finding.ports().stream().map(PortRef::withPeer),
                "evidence", finding.evidence(),
                "nextStep", finding.nextStep(),
                "symptoms", finding.symptoms().stream().map(HealthJson::finding));
    }

    private static Object stage(Stage stage) {
        return object(
                "name", stage.name(),
                "coverage", Phrases.word(stage.coverage()),
                "worst", stage.worst().map(Phrases::word),
                "summary", stage.summary());
    }
}
