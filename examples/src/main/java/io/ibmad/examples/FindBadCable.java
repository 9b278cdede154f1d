package io.ibmad.examples;

import io.ibmad.Fabric;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.check.Finding;
import java.time.Duration;

/** Samples the counters once a second, and names the cables to look at, worst first: {@code FindBadCable [SAMPLES]}. */
final class FindBadCable {
    void main(String[] args) {
        Arguments arguments = Arguments.of(args);
        try (Fabric fabric = arguments.openFabric()) {
            HealthReport report = new Health(fabric)
                    .only("links", "errors", "growth")
                    .samples(arguments.number(0, 10), Duration.ofSeconds(1))
                    .run();
            for (Finding finding : report.findings()) {
                if (finding.cable().isPresent()) {
                    IO.println(finding.places().getFirst() + ": " + finding.summary() + ". " + finding.nextStep());
                }
            }
            report.stages().stream()
                    .filter(stage -> !stage.isComplete())
                    .forEach(stage -> IO.println("Not fully checked: " + stage.name() + ": " + stage.summary()));
        }
    }
}
