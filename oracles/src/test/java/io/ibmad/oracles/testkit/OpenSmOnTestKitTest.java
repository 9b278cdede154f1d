package io.ibmad.oracles.testkit;

import static io.ibmad.oracles.support.Repository.sharedData;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.failure.Outcome;
import io.ibmad.link.PortState;
import io.ibmad.oracles.support.Await;
import io.ibmad.oracles.support.Command;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SimulationBuilder;
import io.ibmad.topology.Link;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real OpenSM manages the test kit's hardware. Its timed sweeps are off, so only a trap tells it of a change. */
class OpenSmOnTestKitTest {
    @TempDir
    Path directory;

    @Test
    void itManagesASmallFabric() {
        bringUpThenPullACableAndPutItBack(SimulatedFabric.builder().railOptimised(8, 2, 8));
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"2014-sx6036-fdr10.topo", "2021-selene-storage-hdr.topo", "plafrim-qdr.ports.txt"})
    void itManagesTheTwinOfARealCluster(String name) {
        Topology cluster = TopologyFile.read(sharedData("topologies/" + name));
        bringUpThenPullACableAndPutItBack(SimulatedFabric.builder().twinOf(cluster));
    }

    private void bringUpThenPullACableAndPutItBack(SimulationBuilder hardware) {
        SimulatedFabric sim = hardware.withoutSubnetManager().realTime().build();
        assertThat(sim.localPort().state()).isEqualTo(PortState.INIT);

        try (ServedFabric served = new ServedFabric(sim, directory);
                Command.Running opensm = served.tool("opensm", "-d2", "--sweep", "0", "--log_file", "stdout")
                        .with(Map.of("OSM_CACHE_DIR", directory.toString(), "OSM_TMP_DIR", directory.toString()))
                        .start();
                Fabric fabric = Fabric.open(sim.port())) {
            assertThat(opensm.awaitOutput("SUBNET UP")).doesNotContain("ERR ");
            Topology topology = fabric.discover();
            RouteAnalysis routes = routes(fabric, topology);
            assertThat(routes.faults()).isEmpty();
            assertThat(routes.portsWithoutLid()).isEmpty();
            assertThat(fabric.perfCounters(topology).values())
                    .hasSize(2 * topology.links().size())
                    .hasOnlyElementsOfType(Outcome.Success.class);

            Link used = topology.links().stream()
                    .filter(link -> link.first().node().isSwitch()
                            && link.second().node().isSwitch())
                    .filter(link -> routes.routesLeaving(link.first()) > 0)
                    .findFirst()
                    .orElseThrow();
            SimulatedPort end =
                    sim.node(used.first().node().guid()).port(used.first().number());
            try (PlantedFault _ = sim.set(CableFault.pulled(end))) {
                opensm.awaitOutput("num:128 (Link state change)");
                Topology without = fabric.discover();
                assertThat(without.links()).hasSize(topology.links().size() - 1);
                Await.until(
                        "no route uses " + used,
                        () -> routes(fabric, without).faults().isEmpty());
            }
            Await.until(used + " is active again", () -> end.state().equals(PortState.ACTIVE));
        }
    }

    private static RouteAnalysis routes(Fabric fabric, Topology topology) {
        RouteAnalysis routes = RouteAnalysis.of(
                topology, new TableReader(fabric).unicast(topology).tables());
        assertThat(routes.uncheckedPairs().count()).isZero();
        return routes;
    }
}
