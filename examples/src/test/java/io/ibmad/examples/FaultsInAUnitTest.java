package io.ibmad.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.failure.Outcome;
import io.ibmad.mad.Method;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How to test your own code against a fabric with a fault. The three-second timeout takes no real time. */
class FaultsInAUnitTest {
    /** The code under test. */
    static List<String> unreadableNodes(Fabric fabric, Topology topology) {
        return fabric.perfCounters(topology).entrySet().stream()
                .filter(port -> port.getValue() instanceof Outcome.Failure)
                .map(port -> port.getKey().node().name())
                .toList();
    }

    @Test
    void namesAHostThatStopsAnsweringAndChangesNothing() {
        SimulatedFabric sim = SimulatedFabric.fatTree(64);
        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology topology = fabric.discover();
            sim.set(NodeFault.silent(sim.node(7)));

            assertThat(unreadableNodes(fabric, topology))
                    .containsExactly(sim.node(7).description());
            assertThat(sim.log().count(Method.SET)).isZero();
        }
    }
}
