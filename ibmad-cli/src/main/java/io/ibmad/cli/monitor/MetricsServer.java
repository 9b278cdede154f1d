package io.ibmad.cli.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.ibmad.failure.IbmadException;
import io.ibmad.monitor.Metrics;
import io.ibmad.monitor.Monitor;
import io.ibmad.text.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Serves {@code /metrics} and {@code /healthz}, each request on a thread of its own. */
final class MetricsServer implements AutoCloseable {
    private static final int GZIP_BUFFER = 1 << 16;
    private static final int NO_BODY = -1;
    private static final int CHUNKED = 0;

    /** An entry of Accept-Encoding that names gzip, and does not give it the weight 0. */
    private static final Pattern GZIP = Pattern.compile("(?i)(^|,)\\s*gzip\\s*(,|$|;(?!\\s*q=0(\\.0*)?\\s*(,|$)))");

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("ibmad scrape").daemon().factory());
    private volatile @Nullable Monitor monitor;
    private volatile String startProblem = "The first sweep has not ended.";

    /** Serves at once, so that a scraper can tell an exporter that is starting from one that is gone. */
    MetricsServer(InetSocketAddress address) {
        // A client that stalls is cut off after this many seconds.
        System.setProperty("sun.net.httpserver.maxReqTime", "10");
        System.setProperty("sun.net.httpserver.maxRspTime", "60");
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("jdk.httpserver.maxConnections", "256");
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage()
                            + ". Choose another address with --listen.",
                    e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    void serve(Monitor started) {
        monitor = started;
    }

    void cannotStart(String problem) {
        startProblem = problem;
    }

    String url() {
        String host = server.getAddress().getHostString();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort() + "/metrics";
    }

    @Override
    public void close() {
        monitor = null;
        server.stop(0);
        threads.shutdownNow();
    }

    /** An exchange that fails is not closed, since that would end the body as if it were whole. The server drops it. */
    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (!path.equals("/metrics") && !path.equals("/healthz")) {
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, NO_BODY);
        } else if (!exchange.getRequestMethod().equals("GET") && !isHead(exchange)) {
            exchange.getResponseHeaders().set("Allow", "GET, HEAD");
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_BAD_METHOD, NO_BODY);
        } else if (path.equals("/metrics")) {
            scrape(exchange);
        } else {
            tellHealth(exchange);
        }
        exchange.close();
    }

    private static boolean isHead(HttpExchange exchange) {
        return exchange.getRequestMethod().equals("HEAD");
    }

    /** Sends the headers, and returns whether the client wants the body too. */
    private static boolean beginReply(HttpExchange exchange, int status, long length) throws IOException {
        exchange.sendResponseHeaders(status, isHead(exchange) ? NO_BODY : length);
        return !isHead(exchange);
    }

    private void scrape(HttpExchange exchange) throws IOException {
        Monitor running = monitor;
        Metrics metrics = running == null ? Metrics.STARTING : running.metrics();
        boolean gzip = exchange.getRequestHeaders().getOrDefault("Accept-Encoding", List.of()).stream()
                .anyMatch(GZIP.asPredicate());
        exchange.getResponseHeaders().set("Content-Type", Metrics.PROMETHEUS_TYPE);
        exchange.getResponseHeaders().set("Vary", "Accept-Encoding");
        if (gzip) {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
        }
        if (beginReply(exchange, HttpURLConnection.HTTP_OK, CHUNKED)) {
            OutputStream body = gzip ? new QuickGzip(exchange.getResponseBody()) : exchange.getResponseBody();
            metrics.writePrometheus(body);
            body.close();
        }
    }

    private void tellHealth(HttpExchange exchange) throws IOException {
        Optional<String> problem = problem();
        byte[] body = (Text.printable(problem.orElse("ok")) + "\n").getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        int status = problem.isEmpty() ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE;
        if (beginReply(exchange, status, body.length)) {
            exchange.getResponseBody().write(body);
        }
    }

    private Optional<String> problem() {
        Monitor running = monitor;
        if (running == null) {
            return Optional.of(startProblem);
        }
        return running.metrics().isFresh()
                ? running.latest().sweep().failure().map(IbmadException::getMessage)
                : Optional.of("Sweeps have stopped.");
    }

    /** The page repeats itself so much that the quickest level shrinks it nearly as far as the default. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, GZIP_BUFFER);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
