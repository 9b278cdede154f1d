package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.Link;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;

/** A small fat tree to plant faults in: 16 hosts under 4 leaves, and 4 spines. */
abstract class Checkup {
    SimulatedFabric sim = SimulatedFabric.builder().fatTree(16, 8).build();

    SimulatedPort host(int number) {
        return sim.adapters().get(number).port(1);
    }

    SimulatedPort uplink(int leaf, int spine) {
        return sim.node("leaf000" + leaf).port(5 + spine);
    }

    HealthReport check() {
        return check(health -> health);
    }

    HealthReport check(UnaryOperator<Health> options) {
        try (Fabric fabric = Fabric.open(sim.port())) {
            return options.apply(new Health(fabric)).run();
        }
    }

    /** Takes a sample every ten seconds, and has the next of the events happen after each but the last. */
    HealthReport watch(Runnable... events) {
        return watch(Duration.ofSeconds(10), events);
    }

    HealthReport watch(Duration interval, Runnable... events) {
        for (int i = 0; i < events.length; i++) {
            sim.clock().after(interval.multipliedBy(2L * i + 1).dividedBy(2), events[i]);
        }
        return check(health -> health.samples(events.length + 1, interval));
    }

    static List<Finding> faults(HealthReport report) {
        return report.findings().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .toList();
    }

    /** The report's only warning or error, which must be of this kind. */
    static Finding only(Problem problem, HealthReport report) {
        assertThat(faults(report))
                .extracting(Finding::problem)
                .as("%s", faults(report))
                .containsExactly(problem);
        assertThat(report.isHealthy()).isFalse();
        return faults(report).getFirst();
    }

    static void assertAtCable(Finding finding, SimulatedPort end) {
        Link cable = finding.cable().orElseThrow();
        assertThat(List.of(cable.first().id(), cable.second().id()))
                .containsExactlyInAnyOrder(id(end), id(end.peer().orElseThrow()));
    }

    static PortId id(SimulatedPort port) {
        return new PortId(port.node().guid(), port.number());
    }

    static List<PortId> ids(Finding finding) {
        return finding.ports().stream().map(Port::id).toList();
    }

    static Stage stage(String name, HealthReport report) {
        return report.stages().stream()
                .filter(stage -> stage.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
