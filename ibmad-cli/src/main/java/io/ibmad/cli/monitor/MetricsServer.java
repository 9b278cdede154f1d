package io.ibmad.cli.monitor;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.ibmad.micrometer.FabricMetrics;
import io.ibmad.monitor.Monitor;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;

/** Serves {@code /metrics}. */
final class MetricsServer implements AutoCloseable {
    private static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";
    private static final int BUFFER = 1 << 16;

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final HttpServer server;

    /** Takes the address at once, so that a bad one is reported before the fabric is discovered. */
    MetricsServer(InetSocketAddress address) {
        // A client that stops in mid-scrape is cut off after this many seconds.
        System.setProperty("sun.net.httpserver.maxReqTime", "10");
        System.setProperty("sun.net.httpserver.maxRspTime", "60");
        try {
            server = HttpServer.create(address, 0, "/metrics", this::scrape);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage()
                            + ". Choose another address with --listen.",
                    e);
        }
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    }

    void serve(Monitor monitor) {
        new FabricMetrics(monitor).bindTo(registry);
        server.start();
    }

    String url() {
        String host = server.getAddress().getHostString();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort() + "/metrics";
    }

    @Override
    public void close() {
        server.stop(0);
    }

    /** One at a time, since each holds a copy of every value. */
    private synchronized void scrape(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!exchange.getRequestMethod().equals("GET")) {
                exchange.getResponseHeaders().set("Allow", "GET");
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_BAD_METHOD, -1);
                return;
            }
            exchange.getResponseHeaders().set("Content-Type", CONTENT_TYPE);
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
            OutputStream body = new BufferedOutputStream(exchange.getResponseBody(), BUFFER);
            registry.scrape(body, CONTENT_TYPE);
            body.flush();
        }
    }
}
