package io.ibmad.monitor;

import io.ibmad.internal.metrics.PrometheusText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The metrics of a {@link Monitor} at one moment. A value that is not known has no series, and nor has any port once
 * the latest sample is stale. Immutable, so any number of scrapes can run side by side.
 *
 * {@snippet :
 * monitor.metrics().writePrometheus(System.out);
 * }
 */
public final class Metrics {
    /** The media type of {@link #writePrometheus}. */
    public static final String PROMETHEUS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    /** What to publish while there is no monitor yet: only that it is not up. */
    public static final Metrics STARTING = new Metrics(MetricDefinitions.of(Set.of()), null, Duration.ZERO, false);

    /** The metrics that can be {@linkplain MonitorBuilder#metrics chosen}. The monitor's own and the names always come. */
    public enum Group {
        /** The state, width and speed of links, and which cables and switches are there. */
        LINKS,
        /** Bytes, packets, waiting and utilisation. */
        TRAFFIC,
        /** The error counters. */
        ERRORS,
        /** The causes of receive errors and discards, on ports that have some. Two MADs for each such port. */
        DETAILS,
        /** Bit errors, error correction, optical power and temperature. About ten MADs for each port. */
        PHYSICS
    }

    /** Takes series. */
    public interface Visitor {
        /** Takes one. The names of its labels are words with dots between, and a value is empty if it is unknown. */
        void visit(Metric metric, Map<String, String> labels, double value);
    }

    private final List<Metric> metrics;
    private final @Nullable FabricSample sample;
    private final Duration age;
    private final boolean isFresh;

    Metrics(List<Metric> metrics, @Nullable FabricSample sample, Duration age, boolean isFresh) {
        this.metrics = metrics;
        this.sample = sample;
        this.age = age;
        this.isFresh = isFresh;
    }

    /** Whether the latest sweep is recent: it ended within three intervals and three sweeps, or within 5 seconds. */
    public boolean isFresh() {
        return isFresh;
    }

    /** Gives the visitor every series, metric by metric. */
    public void forEach(Visitor visitor) {
        Scrape scrape = new Scrape(sample, age, isFresh);
        for (Metric metric : metrics) {
            metric.emit(scrape, (labels, value) -> {
                if (!Double.isNaN(value)) {
                    visitor.visit(metric, labels.asMap(), value);
                }
            });
        }
    }

    /** The value of a metric that has no labels, such as the age of the sweep. It is NaN if that is not known. */
    public double valueOf(Metric metric) {
        double[] found = {Double.NaN};
        metric.emit(
                new Scrape(sample, age, isFresh),
                (labels, value) -> found[0] = labels.asMap().isEmpty() ? value : Double.NaN);
        return found[0];
    }

    /** Writes Prometheus's text format in large pieces, without holding the page in memory. The stream stays open. */
    public void writePrometheus(OutputStream out) throws IOException {
        Scrape scrape = new Scrape(sample, age, isFresh);
        PrometheusText text = new PrometheusText(out);
        try {
            for (Metric metric : metrics) {
                text.begin(metric.toString(), metric.description(), metric.isCounter());
                metric.emit(scrape, text);
            }
            text.drain();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
