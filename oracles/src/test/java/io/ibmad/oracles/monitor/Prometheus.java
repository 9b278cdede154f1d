package io.ibmad.oracles.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.oracles.support.Await;
import io.ibmad.oracles.support.Command;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;

/** A real Prometheus on loopback, which scrapes one exporter and evaluates rules twice a second. */
final class Prometheus implements AutoCloseable {
    private final int port = Http.freePort();
    private final Command.Running server;

    Prometheus(Path directory, int exporterPort, String rules) throws IOException {
        Files.writeString(directory.resolve("rules.yml"), rules);
        Path config = Files.writeString(directory.resolve("prometheus.yml"), """
                global: {scrape_interval: 500ms, evaluation_interval: 500ms}
                rule_files: [rules.yml]
                scrape_configs: [{job_name: ibmad, static_configs: [{targets: ['127.0.0.1:%d']}]}]
                """.formatted(exporterPort));
        server = Command.tool(
                        "prometheus",
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + directory.resolve("data"),
                        "--web.listen-address=127.0.0.1:" + port)
                .start();
    }

    String get(String path) {
        return Http.get(port, "/api/v1/" + path);
    }

    /** Waits until a query returns data, and returns the JSON. */
    String await(String query) {
        String path = "query?query=" + URLEncoder.encode(query, UTF_8);
        AtomicReference<String> answer = new AtomicReference<>();
        Await.until(
                "data for " + query, () -> answer.updateAndGet(_ -> get(path)).contains("\"value\""));
        return answer.get();
    }

    @Override
    public void close() {
        server.close();
    }
}
