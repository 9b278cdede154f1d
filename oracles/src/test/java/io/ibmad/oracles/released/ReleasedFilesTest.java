package io.ibmad.oracles.released;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.capture.CaptureReader;
import io.ibmad.capture.CapturedMad;
import io.ibmad.forwarding.ForwardingFile;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.health.Health;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.oracles.support.Repository;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.testkit.Replay;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The files that release d6c0b0b wrote open whole, and its captures replay. Its command made them, with
 * {@code ibnetdiscover}, {@code dump_fts} and {@code health}, from two simulated fabrics: "small", whose files are in this
 * module, and "demo", whose files lie with the published data. Never write them anew.
 */
class ReleasedFilesTest {
    @ParameterizedTest
    @CsvSource({"small, 4, 4", "demo, 20, 27"})
    void topologyTextOpens(String fabric, int nodes, int links) {
        Topology topology = topology(fabric);

        assertThat(topology.nodes()).hasSize(nodes);
        assertThat(topology.links())
                .hasSize(links)
                .allMatch(link -> link.width().isPresent() && link.speed().isPresent());
        assertThat(topology.gaps()).isEmpty();
        assertThat(topology.origin()).isPresent();
    }

    @Test
    void namesLidsAndRatesAreAsWritten() {
        Topology report = TopologyFile.read(file("small", "small.ports"));

        assertThat(cabledPorts(topology("small")))
                .containsExactlyInAnyOrderElementsOf(cabledPorts(report))
                .contains("leaf #1 3 LID 1 4x EDR to leaf 2", "Z\u00fcrich mlx4_0 1 LID 8 4x FDR10 to leaf #1")
                .contains("Z\u00fcrich mlx4_0 2 LID 12 1x SDR to leaf 2");
        assertThat(topology("small").origin().orElseThrow().lids()).hasToString("4-7");
    }

    @ParameterizedTest
    @CsvSource({"small, 2", "demo, 5"})
    void forwardingTablesOpen(String fabric, int switches) {
        ForwardingTables tables = ForwardingFile.read(file(fabric, fabric + ".tables"));

        assertThat(tables.unicast()).hasSize(switches);
        assertThat(RouteAnalysis.of(topology(fabric), tables).faults()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"small, discovery, 54", "small, health, 140", "demo, discovery, 270", "demo, health, 742"})
    void capturesDecodeAndReplayTheirDiscovery(String fabric, String command, int count) {
        Path capture = file(fabric, command + ".pcap");
        List<CapturedMad> mads = new ArrayList<>();

        assertThat(CaptureReader.read(capture, mads::add)).isPresent();
        assertThat(mads).hasSize(count).allMatch(mad -> !mad.headers().isEmpty());
        try (Fabric replayed = Fabric.open(Replay.of(capture))) {
            Topology discovered = replayed.discover();
            assertThat(discovered.gaps()).isEmpty();
            assertThat(Difference.between(topology(fabric), discovered)).isEmpty();
            assertThat(cabledPorts(discovered)).isEqualTo(cabledPorts(topology(fabric)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"small", "demo"})
    void aHealthCaptureReplaysToTheFaultsThatTheReleaseFound(String fabric) {
        try (Fabric replayed = Fabric.open(Replay.of(file(fabric, "health.pcap")))) {
            List<Finding> findings = new Health(replayed).run().findings();

            assertThat(findings.stream()
                            .filter(finding -> finding.cable().isPresent())
                            .map(Finding::problem))
                    .containsExactlyInAnyOrderElementsOf(
                            fabric.equals("demo")
                                    ? List.of(Problem.DEGRADED_LINK, Problem.ERROR_COUNTERS)
                                    : List.of(Problem.DEGRADED_LINK));
        }
    }

    private static List<String> cabledPorts(Topology topology) {
        return topology.ports().stream()
                .filter(port -> port.peer().isPresent())
                .map(ReleasedFilesTest::describe)
                .toList();
    }

    private static String describe(Port port) {
        return "%s %d LID %s %s %s to %s"
                .formatted(
                        port.node().name(),
                        port.number(),
                        port.lid(),
                        port.width().orElseThrow(),
                        port.speed().orElseThrow(),
                        port.peer().orElseThrow().node().name());
    }

    private static Topology topology(String fabric) {
        return TopologyFile.read(file(fabric, fabric + ".topo"));
    }

    private static Path file(String fabric, String name) {
        return fabric.equals("demo")
                ? Repository.sharedData("released/d6c0b0b/" + name)
                : Repository.root()
                        .resolve("oracles/src/test/resources/released/d6c0b0b")
                        .resolve(name);
    }
}
