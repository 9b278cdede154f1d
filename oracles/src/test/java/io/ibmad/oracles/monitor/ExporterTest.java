package io.ibmad.oracles.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Main;
import io.ibmad.oracles.support.Await;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Result;
import io.ibmad.oracles.support.Tools;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The exporter on ibsim, as Prometheus and promtool see it. */
class ExporterTest {
    private static final String HOSTILE = "\\ <script>\033[2J} 1 # x";
    private static final String TOPOLOGY = """
            switchguid=0x100
            Switch 4 "leaf"
            [1] "first"[1]
            [2] "second"[1]

            caguid=0x200
            Ca 1 "first"
            [1] "leaf"[1]

            caguid=0x300
            Ca 1 "second"
            [1] "leaf"[2]
            """;

    @TempDir
    Path directory;

    private static SimulatedFabric tree(int hosts) {
        return SimulatedFabric.builder().fatTree(hosts).realTime().build();
    }

    private void assertPromtoolIsContent(String metrics) throws IOException {
        Path file = Files.writeString(directory.resolve("metrics"), metrics);
        String promtool = Tools.require("promtool").toString();
        Result check = Command.tool("sh", "-c", "\"$0\" check metrics <\"$1\"", promtool, file.toString())
                .run();
        assertThat(check.output() + check.err()).isEmpty();
    }

    @Test
    void prometheusScrapesWhatIsPlantedOnIbsim() throws IOException {
        Tools.require("prometheus");
        try (Ibsim ibsim = Ibsim.ofText(TOPOLOGY, Map.of());
                Command.Running exporter = ibsim.attach(Command.ibmad("exporter", "--listen", "0", "--interval", "0.2"))
                        .start()) {
            int port = Http.portIn(exporter.awaitOutput("/metrics"));
            ibsim.console("PerformanceSet \"leaf\"[2] PortCounters.SymbolErrorCounter=7");
            try (Prometheus prometheus = new Prometheus(directory, port, "groups: []")) {
                assertThat(prometheus.await("ibmad_port_info and on (guid, port) ibmad_port_symbol_errors_total == 7"))
                        .containsOnlyOnce("\"metric\"")
                        .contains(
                                "\"node\":\"leaf\"",
                                "\"port\":\"2\"",
                                "\"peer_node\":\"second\"",
                                "\"peer_port\":\"1\"");
                prometheus.await("ibmad_subnet_masters == 1");
            }
            assertPromtoolIsContent(Http.get(port, "/metrics"));
            assertThat(exporter.terminate().err()).doesNotContain("ibmad:", "Exception");
        }
    }

    @Test
    void promtoolPassesEveryGroupAndAHostileDescriptionStaysOneLabel() throws IOException {
        SimulatedFabric sim = tree(4);
        sim.node(2).setDescription("\">\nevil 1\n" + HOSTILE);
        sim.node(2).port(1).setCounter(Counter.SYMBOL_ERRORS, -1);
        sim.node(2).port(1).setCounter(Counter.RCV_ERRORS, 1);
        sim.node(2).port(1).setCounter(Counter.XMIT_DISCARDS, 1);
        try (Exporter exporter = new Exporter(sim.host(), "--interval 0.1")) {
            exporter.await("inspect", () -> exporter.page().contains("ibmad_node_temperature_celsius{"));
            String metrics = exporter.page();

            assertThat(metrics)
                    .contains(
                            "node=\"\\\">",
                            "<script>",
                            "_symbol_errors_saturated{",
                            "_dlid_mapping_errors_total{",
                            "_neighbor_mtu_discards_total{")
                    .doesNotContain("\033");
            assertThat(metrics.lines()).allMatch(line -> line.matches("(# HELP |# TYPE )?ibmad_.*"));
            assertPromtoolIsContent(metrics);
        }
    }

    @Test
    void portsAndGroupsCanBeChosen() {
        try (Exporter exporter = new Exporter(
                SimulatedFabric.builder().fatTree(8, 4).realTime().build().host(),
                "--only trunks,hosts --match spine --metrics Errors")) {
            assertThat(exporter.page().lines().filter(line -> line.startsWith("ibmad_port_info")))
                    .hasSize(8)
                    .allMatch(line -> line.contains(",node=\"spine"));
            assertThat(exporter.page()).contains("symbol_errors_total").doesNotContain("bytes");
        }
    }

    @Test
    void itAnswersGetAndHeadAtItsTwoPathsAlone() throws IOException {
        try (Exporter exporter = new Exporter(tree(4).host(), "")) {
            Map<String, Integer> statuses = Map.of(
                    "HEAD /healthz",
                    200,
                    "HEAD /metrics",
                    200,
                    "GET /metrics?a=b",
                    200,
                    "GET /metricsfoo",
                    404,
                    "GET /metrics/foo",
                    404,
                    "HEAD /healthzz",
                    404,
                    "GET /",
                    404,
                    "DELETE /metrics",
                    405);
            for (String request : statuses.keySet()) {
                HttpURLConnection connection = Http.open(exporter.port(), request.split(" ", 2)[1]);
                connection.setRequestMethod(request.split(" ", 2)[0]);

                assertThat(connection.getResponseCode()).as(request).isEqualTo(statuses.get(request));
                connection.disconnect();
            }
        }
    }

    @Test
    void itCompressesOnlyForAClientThatAsks() throws IOException {
        try (Exporter exporter = new Exporter(tree(4).host(), "")) {
            for (String accepted : List.of("gzip", "br, GZIP;q=0.5", "gzip;q=0", "identity")) {
                HttpURLConnection scrape = Http.open(exporter.port(), "/metrics");
                scrape.setRequestProperty("Accept-Encoding", accepted);
                boolean gzip = !accepted.equals("gzip;q=0") && !accepted.equals("identity");

                assertThat(scrape.getContentEncoding()).isEqualTo(gzip ? "gzip" : null);
                try (InputStream body = gzip ? new GZIPInputStream(scrape.getInputStream()) : scrape.getInputStream()) {
                    assertThat(body)
                            .asString(UTF_8)
                            .contains("ibmad_monitor_up 1")
                            .endsWith("\n");
                }
            }
        }
    }

    @Test
    void aScraperThatStopsReadingBlocksNoOther() throws IOException {
        try (Exporter exporter = new Exporter(tree(800).host(), "--interval 60 --metrics links,traffic,errors");
                Socket stalled = new Socket()) {
            stalled.setReceiveBufferSize(1 << 16);
            stalled.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), exporter.port()));
            stalled.getOutputStream()
                    .write("GET /metrics HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n".getBytes(UTF_8));
            assertThat(stalled.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");

            // The page is larger than the kernel's buffers, and the stalled scrape ends whole, so it was not cut off.
            assertThat(exporter.page()).hasSizeGreaterThan(6_000_000);

            assertThat(new String(stalled.getInputStream().readAllBytes(), UTF_8).endsWith("\r\n0\r\n\r\n"))
                    .isTrue();
        }
    }

    @Test
    void itServesBeforeItsLinkIsUpAndOutlastsAReloadOfTheDriver() {
        SimulatedFabric sim = tree(4);
        CableFault pulled = CableFault.pulled(sim.localPort());
        NodeFault removed = NodeFault.adapterRemoved(sim.localPort().node());
        sim.set(pulled);
        try (Exporter exporter = new Exporter(sim.host(), "--interval 0.1 --rediscover 0.5")) {
            assertThat(exporter.health()).startsWith("503 ");
            assertThat(exporter.scrape()).containsEntry("ibmad_monitor_up", 0.0);
            sim.clear(pulled);
            exporter.await("be well", () -> exporter.health().equals("ok\n"));
            sim.set(removed);
            exporter.await("miss its adapter", () -> exporter.health().matches("(?s)503 .*its adapter is gone.*"));
            sim.clear(removed);
            exporter.await("say that it works", () -> exporter.log().matches("(?s).*was removed.*Sweeps work again.*"));

            assertThat(exporter.scrape().get("ibmad_sweep_failures_total")).isPositive();
        }
    }

    @Test
    void aThreadThatRunsOutOfMemoryEndsItWithStatus3() {
        Result result = Command.java(LeakingBeside.class)
                .with(Map.of("JAVA_TOOL_OPTIONS", "-Xmx48m"))
                .run();

        assertThat(result.out()).contains("Serving");
        assertThat(result.err()).contains("ibmad: Out of memory");
        assertThat(result.status()).isEqualTo(3);
    }

    /** Fills the heap for good once the exporter serves, so that it cannot even tidy up. */
    static final class LeakingBeside {
        private static Object[] leak;

        static void main() throws IOException {
            int port = Http.freePort();
            Thread.ofPlatform().daemon().start(() -> {
                Await.until(
                        "the exporter to serve",
                        () -> Http.get(port, "/metrics").matches("(?s).*\nibmad_sweeps_total [2-9].*"));
                while (true) {
                    leak = new Object[] {leak, new long[1000]};
                }
            });
            Main.main(new String[] {"--sim", "exporter", "--listen", String.valueOf(port), "--interval", "0.1"});
        }
    }

    /** The simulator shares the heap, so the exporter alone needs less. */
    @ParameterizedTest
    @CsvSource({"10000, 512m", "40000, 2g"})
    @Tag("slow")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void aLargeFabricFitsItsHeap(int hosts, String heap) throws IOException {
        Topology topology = SimulatedFabric.fatTree(hosts).topology();
        Path file = directory.resolve("tree.topo");
        TopologyFile.write(topology, file);
        try (Command.Running exporter = Command.ibmad(
                        "--sim=" + file, "exporter", "--listen", "0", "--interval", "15", "--expect", file.toString())
                .with(Map.of("JAVA_TOOL_OPTIONS", "-Xmx" + heap + " -XX:+ExitOnOutOfMemoryError"))
                .within(Duration.ofMinutes(20))
                .start()) {
            int port = Http.portIn(exporter.awaitOutput("/metrics"));
            Await.until(
                    "the physics of every port",
                    Duration.ofMinutes(15),
                    () -> count(port, "ibmad_port_raw_bit_error_ratio{")
                            == 2L * topology.links().size());
        }
    }

    private static long count(int port, String series) {
        try (BufferedReader page = new BufferedReader(
                new InputStreamReader(Http.open(port, "/metrics").getInputStream(), UTF_8))) {
            return page.lines().filter(line -> line.startsWith(series)).count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
