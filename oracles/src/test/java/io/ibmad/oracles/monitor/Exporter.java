package io.ibmad.oracles.monitor;

import io.ibmad.cli.Main;
import io.ibmad.oracles.support.Await;
import io.ibmad.transport.Host;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** {@code ibmad exporter} on a thread of this JVM, and on loopback. */
public final class Exporter implements AutoCloseable {
    /** Both suit an emulated machine, where looking without a pause would starve the exporter. */
    private static final Duration PATIENCE = Duration.ofMinutes(6);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

    private final StringWriter output = new StringWriter();
    private final Thread thread;
    private final int port;

    /** Returns once it has printed its address. The options are split at spaces, and a null host is this machine. */
    public Exporter(Host host, String options) {
        PrintWriter writer = new PrintWriter(output);
        String[] words = ("exporter --listen 0 " + options).strip().split(" ", -1);
        thread = Thread.ofPlatform().daemon().start(() -> Main.run(host, writer, writer, words));
        await("print its address", () -> log().contains("/metrics"));
        port = Http.portIn(log());
    }

    int port() {
        return port;
    }

    /** All that it has printed. */
    public String log() {
        return output.toString();
    }

    String page() {
        return Http.get(port, "/metrics");
    }

    /** The values of a scrape, by name and labels. */
    public Map<String, Double> scrape() {
        return page().lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ')))));
    }

    /** The answer of {@code /healthz}, after its status unless that is 200. */
    public String health() {
        return Http.get(port, "/healthz");
    }

    /** Waits for a condition, and fails at once if the command ends. */
    public void await(String what, BooleanSupplier condition) {
        try {
            Await.until("the exporter to " + what, PATIENCE, () -> {
                if (!thread.isAlive()) {
                    throw new AssertionError("the exporter has ended");
                }
                LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
                return condition.getAsBoolean();
            });
        } catch (AssertionError e) {
            Throwable exporter = new Throwable("The exporter printed: " + log());
            exporter.setStackTrace(thread.getStackTrace());
            e.addSuppressed(exporter);
            throw e;
        }
    }

    @Override
    public void close() {
        thread.interrupt();
        Await.until("the exporter to end", () -> !thread.isAlive());
    }
}
