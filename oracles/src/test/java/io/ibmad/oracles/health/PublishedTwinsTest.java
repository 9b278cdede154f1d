package io.ibmad.oracles.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.oracles.support.Repository;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real fabrics, with their mixed speeds, odd cabling and SHARP nodes, raise no alarm but for their slow links. */
class PublishedTwinsTest {
    @ParameterizedTest
    @CsvSource({
        "2014-sx6036-fdr10.topo,",
        "2016-lab-loopback-edr.topo, 4x SDR instead of 4x FDR: switch-de779e port 8",
        "2021-selene-storage-hdr.topo,",
        "2025-ndr-ibdiagnet.topo,",
        "plafrim-qdr.ports.txt, 4x SDR instead of 4x QDR: Voltaire 4036 # 4036-8500 port 7"
    })
    void onlyALinkThatIsSlowerThanBothItsDevicesIsReported(String name, String slowLink) {
        Topology saved = TopologyFile.read(Repository.sharedData("topologies/" + name));
        try (Fabric fabric = Fabric.open(SimulatedFabric.twinOf(saved).port())) {
            // The files do not record firmware, and their patterns have a test of their own.
            HealthReport report = new Health(fabric).skip("firmware", "pattern").run();

            assertThat(report.findings())
                    .filteredOn(finding -> finding.severity() != Severity.NOTE)
                    .hasSize(slowLink == null ? 0 : 1)
                    .allSatisfy(finding -> assertThat(finding).asString().contains(slowLink));
            assertThat(report.stages())
                    .filteredOn(stage -> stage.name().equals("errors"))
                    .extracting(Stage::coverage)
                    .containsExactly(Stage.Coverage.COMPLETE);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2014-sx6036-fdr10.topo",
                "2021-selene-storage-hdr.topo",
                "2021-hdr-directors-terminal-log.topo.gz",
                "plafrim2-subnet0-truescale.ports.txt"
            })
    void unusedPortsAreNoSwitchThatIsOffButASpineThatIsOffIs(String name) {
        Topology saved = TopologyFile.read(Repository.sharedData("topologies/" + name));
        SimulatedFabric twin = SimulatedFabric.twinOf(saved);
        assertThat(switchesDown(twin)).isEmpty();

        Guid spine = Collections.max(
                        saved.tiers().all().get(1),
                        Comparator.comparingLong(
                                node -> node.ports().stream().filter(Port::isUp).count()))
                .guid();
        twin.switches().stream()
                .filter(node -> node.guid().equals(spine))
                .forEach(node -> twin.set(NodeFault.switchedOff(node)));
        twin.subnetManager().sweep();
        assertThat(switchesDown(twin)).singleElement().asString().contains("tier 2");
    }

    private static List<Finding> switchesDown(SimulatedFabric twin) {
        try (Fabric fabric = Fabric.open(twin.port())) {
            return new Health(fabric).only("pattern", "phy").run().findings(Problem.SWITCH_DOWN);
        }
    }

    /** The leaves of this fabric have hosts between their uplinks. */
    @ParameterizedTest
    @ValueSource(doubles = {0.25, 0.4, 0.6, 0.95})
    void hostsThatAreOffAreNoSwitch(double share) {
        Topology saved = TopologyFile.read(Repository.sharedData("topologies/2014-sx6036-fdr10.topo"));
        Random random = new Random(1);
        for (int round = 0; round < 5; round++) {
            SimulatedFabric twin = SimulatedFabric.twinOf(saved);
            Guid local = twin.port().localPort().guid();
            twin.adapters().stream()
                    .filter(host -> !host.port(1).guid().equals(local) && random.nextDouble() < share)
                    .forEach(host -> twin.set(NodeFault.switchedOff(host)));
            assertThat(switchesDown(twin)).isEmpty();
        }
    }
}
