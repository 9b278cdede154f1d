package io.ibmad.micrometer;

import io.ibmad.monitor.Metric;
import io.ibmad.monitor.Monitor;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The meters of one monitor in one registry: one for each series that the latest sample has. */
final class Binding {
    private final Monitor monitor;
    private final MeterRegistry registry;
    private final Tags common;
    private final Map<Metric, Map<Map<String, String>, Series>> shown = new HashMap<>();
    private final List<Monitor.Subscription> subscriptions;
    private long round;
    private boolean closed;

    Binding(Monitor monitor, MeterRegistry registry, Tags common) {
        // A registry hands out the meter that it already has, so the second monitor would show the first's values.
        if (!registry.find("ibmad.monitor.up").tags(common).meters().isEmpty()) {
            throw new IllegalArgumentException(
                    "the registry already has the meters of a monitor: give each FabricMetrics a tag with a value of its own");
        }
        monitor.metrics().forEach((_, labels, _) -> {
            for (Tag tag : common) {
                if (labels.containsKey(tag.getKey())) {
                    throw new IllegalArgumentException("the tag \"" + tag.getKey()
                            + "\" would be overwritten by a label of that name: choose another, such as \"fabric\"");
                }
            }
        });
        this.monitor = monitor;
        this.registry = registry;
        this.common = common;
        show();
        subscriptions = List.of(monitor.subscribe(_ -> show()), monitor.whenStale(this::show));
    }

    synchronized void close() {
        closed = true;
        subscriptions.forEach(Monitor.Subscription::close);
        removeIf(_ -> true);
    }

    private synchronized void show() {
        if (closed) {
            return;
        }
        round++;
        Map<Map<String, String>, Tags> tags = new HashMap<>();
        monitor.metrics().forEach((metric, labels, value) -> {
            Series series = shown.computeIfAbsent(metric, _ -> new HashMap<>())
                    .computeIfAbsent(
                            labels,
                            _ -> new Series(
                                    metric, tags.computeIfAbsent(labels, this::tagsOf), !labels.isEmpty(), value));
            series.value = value;
            series.seenIn = round;
        });
        removeIf(series -> series.seenIn != round);
    }

    private void removeIf(Predicate<Series> gone) {
        for (Map<?, Series> ofMetric : shown.values()) {
            ofMetric.values().stream().filter(gone).forEach(series -> registry.remove(series.meter));
            ofMetric.values().removeIf(gone);
        }
    }

    private Tags tagsOf(Map<String, String> labels) {
        return common.and(labels.entrySet().stream()
                .map(label -> Tag.of(label.getKey(), label.getValue()))
                .toList());
    }

    private final class Series {
        final Metric metric;
        final boolean isLabelled;
        final Meter meter;
        volatile double value;
        long seenIn;

        Series(Metric metric, Tags tags, boolean isLabelled, double first) {
            this.metric = metric;
            this.isLabelled = isLabelled;
            value = first;
            String unit = metric.unit().orElse(null);
            if (metric.isCounter()) {
                meter = FunctionCounter.builder(metric.name(), this, Series::read)
                        .baseUnit(unit)
                        .description(metric.description())
                        .tags(tags)
                        .register(registry);
            } else if ("seconds".equals(unit)) {
                meter = TimeGauge.builder(metric.name(), this, TimeUnit.SECONDS, Series::read)
                        .description(metric.description())
                        .tags(tags)
                        .register(registry);
            } else {
                meter = Gauge.builder(metric.name(), this, Series::read)
                        .baseUnit(unit)
                        .description(metric.description())
                        .tags(tags)
                        .register(registry);
            }
        }

        /** The monitor's own values change between samples. One that has just ceased to be known is about to be removed. */
        double read() {
            double now = isLabelled ? value : monitor.metrics().valueOf(metric);
            return Double.isNaN(now) ? value : now;
        }
    }
}
