package io.ibmad.oracles.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.failure.Outcome;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LargestFabricTest {
    @Test
    void nearlyAllLidsAreDiscoveredAndSwept() {
        SimulatedFabric sim = SimulatedFabric.fatTree(44_300);

        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology topology = fabric.discover();

            assertThat(topology.nodes().size()).isEqualTo(48_117);
            assertThat(fabric.perfCounters(topology).values().stream()
                            .filter(Outcome.Success.class::isInstance)
                            .count())
                    .isEqualTo(2L * topology.links().size());
        }
    }
}
