package io.ibmad.oracles.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.oracles.support.Repository;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names and patterns in real fabrics. Each finding that is counted here is at a port that the file shows empty. */
class PublishedPatternsTest {
    private static Topology read(String name) {
        return TopologyFile.read(Repository.sharedData("topologies/" + name));
    }

    private static HealthReport check(Topology topology) {
        try (Fabric fabric = Fabric.open(SimulatedFabric.demo().port())) {
            return new Health(fabric).only("pattern").run(() -> topology);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2005-openib-sdr.topo, 0, 0, 0",
        "2011-ranger-sdr.topo.gz, 4041, 89, 0",
        "2014-sx6036-fdr10.topo, 144, 1, 0",
        "2016-lab-loopback-edr.topo, 5, 0, 0",
        "2021-hdr-directors-terminal-log.topo.gz, 280, 5, 3",
        "2021-selene-storage-hdr.topo, 628, 7, 0",
        "2025-ndr-ibdiagnet.topo, 32, 0, 0",
        "plafrim-qdr.ports.txt, 125, 0, 0",
        "plafrim2-subnet0-truescale.ports.txt, 96, 1, 0"
    })
    void onlyTrueOdditiesAreFound(String name, int hosts, int lackingUplinks, int lackingAdapters) {
        HealthReport report = check(read(name));
        assertThat(report.topology().names().hosts()).hasSize(hosts);
        assertThat(report.findings(Problem.MISSING_UPLINKS)).hasSize(lackingUplinks);
        assertThat(report.findings(Problem.MISSING_ADAPTERS)).hasSize(lackingAdapters);
        assertThat(report.findings()).hasSize(lackingUplinks + lackingAdapters);
    }

    @Test
    void aSwapPlantedInARealRailFabricIsFound() {
        Topology real = read("2025-ndr-ibdiagnet.topo");
        String host = real.names().hosts().lastKey();
        TopologyBuilder swapped = real.toBuilder();
        swapped.node(real.names().node(host + " mlx5_2").guid()).description(host + " mlx5_10");
        swapped.node(real.names().node(host + " mlx5_10").guid()).description(host + " mlx5_2");
        assertThat(check(swapped.build()).findings())
                .extracting(Finding::summary)
                .containsExactly("Host " + host + " has mlx5_2 and mlx5_10 swapped");
    }

    @Test
    void labelsAreThoseThatIbdiagnetWrote() throws IOException {
        Topology topology = read("2025-ndr-ibdiagnet.topo");
        Node leaf = topology.switches().getFirst();
        String text = Files.readString(Repository.sharedData("topologies/2025-ndr-ibdiagnet.topo"));
        assertThat(Pattern.compile("(?m)^\\[(\\d+)]\\(1/(\\d+/\\d)\\)")
                        .matcher(text)
                        .results())
                .hasSizeGreaterThan(250)
                .allSatisfy(port -> assertThat(
                                leaf.port(Integer.parseInt(port.group(1))).label())
                        .contains(port.group(2)));
    }
}
