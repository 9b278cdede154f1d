package io.ibmad.oracles.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.Readings;
import io.ibmad.address.Guid;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.Stage;
import io.ibmad.health.check.Problem;
import io.ibmad.link.LinkSpeed;
import io.ibmad.oracles.support.Repository;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import io.ibmad.vendor.GeneralInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a real db_csv of NDR hardware gives, held against the other files of the same run of ibdiagnet. */
class PublishedDbCsvTest {
    private static final Pattern LINK = Pattern.compile(
            " +\\S+ +: (\\d+) +: ACT +: LINK UP +: (\\d) +: (\\w+) +: (\\d+) .* : (0x\\w+) : \\S+ +: (\\d+) +: \"(.*)\"");

    private final Path file = output("db_csv");

    @AutoClose
    Fabric fabric = Fabric.open(file);

    private final Topology topology = fabric.discover();

    private static Path output(String ending) {
        return Repository.sharedData("tool-output/ibdiagnet-ndr/ibdiagnet2." + ending);
    }

    @Test
    void theNodesAndLinksAreThoseOfItsTopologyFile() {
        Topology text = TopologyFile.read(Repository.sharedData("topologies/2025-ndr-ibdiagnet.topo"));
        assertThat(topology).hasToString("9 switches, 263 adapters, 0 routers, 271 links");
        assertThat(TopologyText.portsReport(topology)).isEqualTo(TopologyText.portsReport(text));
        assertThat(topology.nodes()).filteredOn(Node::isAggregationNode).hasSize(7);
    }

    @Test
    void widthsSpeedsAndMtusAreThoseOfItsNetworkDump() throws IOException {
        Node node = null;
        int seen = 0;
        for (String line : Files.readAllLines(output("net_dump"))) {
            Matcher link = LINK.matcher(line);
            if (line.startsWith("\"")) {
                node = topology.node(Guid.parse(line.replaceAll(".*(0x\\w+), LID.*", "$1")))
                        .orElseThrow();
            } else if (link.matches()) {
                Port port = node.port(Integer.parseInt(link.group(1)));
                Port peer = port.peer().orElseThrow();
                assertThat(List.of(
                                        port.portInfo()
                                                .orElseThrow()
                                                .neighborMtu()
                                                .code(),
                                        peer.width().orElseThrow(),
                                        peer.speed().orElseThrow().dataBitsPerSecond() / 1_000_000_000,
                                        peer.node().guid(),
                                        peer.lid(),
                                        peer.node().description())
                                .toString())
                        .isEqualTo(IntStream.rangeClosed(2, 7)
                                .mapToObj(link::group)
                                .toList()
                                .toString());
                assertThat(port.linkStatus().orElseThrow().supported().fastest())
                        .isEqualTo(LinkSpeed.NDR);
                seen++;
            }
        }
        assertThat(seen).isEqualTo(279);
    }

    @Test
    void theManagerAndTheFirmwareAreThoseOfItsLog() throws IOException {
        String log = Files.readString(output("log"));
        List<Port> ends = topology.nodes().stream()
                .map(node -> node.endPorts().getFirst())
                .toList();
        assertThat(ends)
                .filteredOn(port -> port.portInfo().orElseThrow().has(PortCapability.SM))
                .singleElement()
                .satisfies(port -> {
                    SmInfo master = fabric.subnet().smInfo();
                    assertThat(master.state()).isEqualTo(SmState.MASTER);
                    assertThat(log)
                            .contains("Master SM: Port=0 LID=" + port.lid() + " GUID=" + master.guid() + " devid="
                                    + port.node().deviceId() + " Priority:" + master.priority());
                });
        Map<String, String> latest = new TreeMap<>();
        fabric.survey(topology)
                .get(GeneralInfo.TYPE, ends)
                .answered()
                .values()
                .forEach(info -> latest.merge(
                        info.psid(), info.firmwareVersion().toString(), (a, b) -> a.compareTo(b) > 0 ? a : b));
        assertThat(latest)
                .hasSize(4)
                .allSatisfy((psid, version) ->
                        assertThat(log).contains("PSID: " + psid + ", Latest FW Version:" + version));
    }

    @Test
    void everyCounterIsTheLargerOfItsTwoColumnsUnlessThatRanBelowZero() throws IOException {
        List<List<String>> rows = Files.readAllLines(file).stream()
                .dropWhile(line -> !line.equals("START_PM_INFO"))
                .skip(1)
                .takeWhile(line -> !line.equals("END_PM_INFO"))
                .map(line -> List.of(line.toLowerCase(Locale.ROOT).split(",", -1)))
                .toList();
        Readings<PerfCounters> readings = fabric.perfCounters(topology);
        assertThat(readings.answered()).hasSize(542).hasSize(rows.size() - 1);
        assertThat(readings.unconfirmed()).isEmpty();
        for (List<String> row : rows.subList(1, rows.size())) {
            Port port = topology.port(new PortId(Guid.parse(row.get(0)), Integer.parseInt(row.get(2))))
                    .orElseThrow();
            for (Counter counter : Counter.values()) {
                long expected = Stream.of("", "ext", "extended")
                        .map(suffix ->
                                rows.getFirst().indexOf(counter.specName().toLowerCase(Locale.ROOT) + suffix))
                        .filter(column -> column >= 0)
                        .map(column -> Long.parseUnsignedLong(row.get(column)))
                        .max(Long::compare)
                        .orElseThrow();
                assertThat(readings.get(port).orElseThrow().get(counter).lowerBound())
                        .as("%s of %s", counter, port)
                        .hasValue(expected);
            }
        }
    }

    /** ibdiagnet judges only what the counters gain in a second, so the errors that they already hold are ours to find. */
    @Test
    void healthFindsOnlyTheErrorsInTheCountersAndTheFirmwareThatIbdiagnetWarnsOf() throws IOException {
        HealthReport report = new Health(fabric).run();
        assertThat(report.isComplete()).isTrue();
        assertThat(report.stages())
                .filteredOn(stage -> stage.worst().isPresent())
                .extracting(Stage::name)
                .containsExactly("errors", "firmware");
        assertThat(report.stages()).extracting(Stage::summary).contains("0x7fff has 265 full and 0 limited members");
        List<String> behind = Files.readAllLines(file).stream()
                .filter(line -> line.contains("NODE_WRONG_FW_VERSION"))
                .map(line -> line.split(",", -1)[1])
                .toList();
        assertThat(report.findings().getLast().ports())
                .extracting(port -> port.node().guid().toString())
                .containsExactlyInAnyOrderElementsOf(behind);
        assertThat(new Health(fabric)
                        .only("errors")
                        .since(Snapshot.read(file))
                        .run()
                        .findings())
                .allMatch(finding -> finding.problem().equals(Problem.SATURATED_COUNTERS));
    }
}
