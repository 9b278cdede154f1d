package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Severity;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Mass outages and moving LIDs arrive at any moment of a run, discovery included. */
class BlameTest {
    @Property(tries = 100, seed = "10", shrinking = ShrinkingMode.OFF)
    void onlyWhatFailedIsBlamedAndNothingUnreadIsHealthy(@ForAll long seed) {
        Random random = new Random(seed);
        SimulatedFabric sim = SimulatedFabric.builder()
                .fatTree(16, 8)
                .latency(Duration.ofMillis(1))
                .build();
        Set<Guid> brokenNodes = new HashSet<>();
        Set<PortId> brokenPorts = new HashSet<>();
        List<String> story = new ArrayList<>();
        for (int wave = random.nextInt(1, 3); wave > 0; wave--) {
            List<Fault> faults = new ArrayList<>();
            double share = random.nextDouble(0.9) * random.nextDouble();
            for (SimulatedNode node : sim.nodes()) {
                if (!node.equals(sim.localPort().node()) && random.nextDouble() < share) {
                    faults.add(breakSomething(node, random, brokenNodes, brokenPorts));
                }
            }
            if (random.nextInt(3) == 0) {
                faults.add(SubnetFault.lidsReassigned());
            }
            Duration delay = Duration.ofMillis(random.nextInt(random.nextBoolean() ? 120 : 1_500));
            story.add(delay + " " + faults);
            sim.clock().after(delay, () -> faults.forEach(sim::set));
        }
        HealthReport report;
        try (Fabric fabric = Fabric.open(sim.port())) {
            report = new Health(fabric)
                    .routes()
                    .samples(3, Duration.ofSeconds(1))
                    .run();
        }

        Predicate<Port> isBroken = port -> brokenNodes.contains(port.node().guid()) || brokenPorts.contains(port.id());
        for (Finding cause : report.findings()) {
            Stream.concat(Stream.of(cause), cause.symptoms().stream())
                    .filter(finding -> finding.severity() != Severity.NOTE)
                    .forEach(finding -> assertThat(finding.ports())
                            .as("%s %s after %s", finding, finding.evidence(), story)
                            .allMatch(port -> isBroken.test(port) || leadsTo(sim, port, brokenNodes)));
        }
        if (!brokenNodes.isEmpty()) {
            assertThat(report.isHealthy()
                            && report.topology().nodes().size() == sim.nodes().size())
                    .as("%s", story)
                    .isFalse();
        }
    }

    /** The far end may be unknown to the topology, so it comes from the simulator. */
    private static boolean leadsTo(SimulatedFabric sim, Port port, Set<Guid> brokenNodes) {
        return sim.nodes().stream()
                .filter(node -> node.guid().equals(port.node().guid()))
                .flatMap(node -> node.port(port.number()).peer().stream())
                .anyMatch(peer -> brokenNodes.contains(peer.node().guid()));
    }

    private static Fault breakSomething(SimulatedNode node, Random random, Set<Guid> nodes, Set<PortId> ports) {
        SimulatedPort end = node.port(1);
        if (random.nextInt(3) == 0) {
            ports.add(Checkup.id(end));
            ports.add(Checkup.id(end.peer().orElseThrow()));
            return CableFault.pulled(end);
        }
        nodes.add(node.guid());
        return random.nextBoolean() ? NodeFault.silent(node) : NodeFault.switchedOff(node);
    }
}
