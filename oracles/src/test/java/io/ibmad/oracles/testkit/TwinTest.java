package io.ibmad.oracles.testkit;

import static io.ibmad.oracles.support.Repository.sharedData;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.failure.Outcome;
import io.ibmad.forwarding.ForwardingFile;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.routing.TableReader;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Twins of real clusters, seen through the library. */
class TwinTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2005-openib-sdr.topo",
                "2007-manpage-grouped.topo",
                "2011-ranger-sdr.topo.gz",
                "2014-sx6036-fdr10.topo",
                "2016-lab-loopback-edr.topo",
                "2021-hdr-directors-terminal-log.topo.gz",
                "2021-selene-storage-hdr.topo",
                "2025-ndr-ibdiagnet.topo",
                "plafrim-qdr.ports.txt",
                "plafrim2-subnet0-truescale.ports.txt"
            })
    void discoveryFindsTheFileAndEveryPortAnswers(String name) {
        Topology file = TopologyFile.read(sharedData("topologies/" + name));
        SimulatedFabric sim = SimulatedFabric.twinOf(file);

        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology found = fabric.discover();

            assertThat(found.gaps()).isEmpty();
            assertThat(Difference.between(file, found)).isEmpty();
            assertThat(Difference.between(found, file)).isEmpty();
            assertThat(Difference.between(sim.topology(), found)).isEmpty();
            assertThat(file.ports())
                    .filteredOn(port -> port.lid().isUnicast())
                    .allMatch(port -> found.port(port.id()).orElseThrow().lid().equals(port.lid()));
            assertThat(fabric.perfCounters(found).values())
                    .hasSize(2 * file.links().size())
                    .hasOnlyElementsOfType(Outcome.Success.class);
        }
    }

    @Test
    void aTwinWithItsTablesHasTheRealClustersRoutes() {
        Topology file = TopologyFile.read(sharedData("topologies/plafrim-qdr.ports.txt"));
        ForwardingTables saved = ForwardingFile.read(sharedData("tool-output/ibroute-plafrim-qdr"));
        RouteAnalysis real = RouteAnalysis.of(file, saved);

        RouteAnalysis twin = analyse(
                SimulatedFabric.builder().twinOf(file).forwardingTables(saved).build(), file);

        assertThat(twin.hopHistogram()).isEqualTo(real.hopHistogram());
        assertThat(file.ports()).allMatch(port -> twin.routesLeaving(port) == real.routesLeaving(port));
    }

    @Test
    void theBuiltInRoutesHaveACreditLoopOnARingAndNoneOnAFatTree() {
        SimulatedFabric tree = SimulatedFabric.builder().fatTree(100, 8).lmc(1).build();
        SimulatedFabric ring = SimulatedFabric.builder().torus(1, 5).build();

        RouteAnalysis routes = analyse(tree, tree.topology());

        assertThat(routes.faults()).isEmpty();
        assertThat(routes.creditLoops()).isEmpty();
        assertThat(analyse(ring, ring.topology()).creditLoops()).isNotEmpty();
    }

    private static RouteAnalysis analyse(SimulatedFabric sim, Topology topology) {
        try (Fabric fabric = Fabric.open(sim.port())) {
            return RouteAnalysis.of(
                    topology, new TableReader(fabric).unicast(fabric.discover()).tables());
        }
    }
}
