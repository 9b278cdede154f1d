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
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    private static String get(String url) {
        try (HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            return client.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString())
                    .body();
        } catch (IOException | InterruptedException e) {
            return e.toString();
        }
    }

    private static String urlOf(Command.Running exporter) {
        return exporter.awaitOutput("/metrics").replaceAll("(?s).* at (\\S+).*", "$1");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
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
            String url = urlOf(exporter);
            assertThat(url).startsWith("http://127.0.0.1:");
            ibsim.console("PerformanceSet \"leaf\"[2] PortCounters.SymbolErrorCounter=7");
            Path config = Files.writeString(directory.resolve("prometheus.yml"), """
                    global: {scrape_interval: 1s}
                    scrape_configs: [{job_name: ibmad, static_configs: [{targets: ['%s']}]}]
                    """.formatted(
                            URI.create(url).getAuthority()));
            String address = "127.0.0.1:" + freePort();
            try (var _ = Command.tool(
                            "prometheus",
                            "--config.file=" + config,
                            "--storage.tsdb.path=" + directory.resolve("data"),
                            "--web.listen-address=" + address)
                    .start()) {
                String query = "http://" + address + "/api/v1/query?query="
                        + URLEncoder.encode(
                                "ibmad_port_info * on (guid, port) group_left ibmad_port_symbol_errors_total == 7",
                                UTF_8);
                Await.until("Prometheus to have the errors", () -> get(query).contains("\"7\""));
                assertThat(get(query))
                        .containsOnlyOnce("\"metric\"")
                        .contains(
                                "\"node\":\"leaf\"",
                                "\"port\":\"2\"",
                                "\"peer_node\":\"second\"",
                                "\"peer_port\":\"1\"");
            }
            assertPromtoolIsContent(get(url));
            assertThat(exporter.terminate().err()).doesNotContain("ibmad:", "Exception");
        }
    }

    @Test
    void aHostileDescriptionStaysOneLabel() throws IOException {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(4).realTime().build();
        sim.node(2).setDescription("\">\nevil 1\n" + HOSTILE);
        sim.node(2).port(1).setCounter(Counter.SYMBOL_ERRORS, -1);
        StringWriter out = new StringWriter();
        Thread exporter = Thread.ofPlatform()
                .start(() -> Main.run(
                        sim.host(),
                        new PrintWriter(out),
                        new PrintWriter(out),
                        "exporter",
                        "--listen",
                        "0",
                        "--no-traps"));
        try {
            Await.until("the exporter to listen", () -> out.toString().contains("/metrics"));

            String metrics = get(out.toString().strip().replaceAll(".* at ", ""));

            assertThat(metrics)
                    .contains("node=\"\\\">", "<script>", "ibmad_port_symbol_errors_saturated{")
                    .doesNotContain("\033");
            assertThat(metrics.lines()).allMatch(line -> line.matches("(# HELP |# TYPE )?ibmad_.*"));
            assertPromtoolIsContent(metrics);
        } finally {
            exporter.interrupt();
        }
    }

    @Test
    @Tag("slow")
    void twelveThousandPortsFitInHalfAGibibyte() throws IOException {
        Topology topology = SimulatedFabric.fatTree(2000).topology();
        Path file = directory.resolve("tree.topo");
        TopologyFile.write(topology, file);
        try (Command.Running exporter = Command.ibmad("--sim=" + file, "exporter", "--listen", "0")
                .with(Map.of("JAVA_TOOL_OPTIONS", "-Xmx512m -XX:+ExitOnOutOfMemoryError"))
                .start()) {
            String url = urlOf(exporter);
            Await.until("a third sweep that has every port", () -> {
                List<String> lines = get(url).lines().toList();
                return lines.stream().anyMatch(line -> line.matches("ibmad_sweeps_total ([3-9]|\\d\\d+)"))
                        && lines.stream()
                                        .filter(line -> line.startsWith("ibmad_port_xmit_bytes_total{")
                                                && !line.endsWith("NaN"))
                                        .count()
                                >= 12_000;
            });
        }
    }
}
