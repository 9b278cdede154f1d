package io.ibmad.oracles.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Severity;
import io.ibmad.oracles.support.Repository;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real fabrics, with their mixed speeds, odd cabling and SHARP nodes, raise no alarm but for their slow links. */
class PublishedTwinsTest {
    @ParameterizedTest
    @CsvSource({
        "2014-sx6036-fdr10.topo,",
        "2016-lab-loopback-edr.topo, 4x SDR instead of 4x FDR: MF0;switch-de779e:SX6012/U1 port 8",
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
}
