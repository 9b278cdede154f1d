package io.ibmad.micrometer;

import io.ibmad.monitor.Monitor;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashMap;
import java.util.Map;

/**
 * Publishes a monitor's {@link io.ibmad.monitor.Metrics}, and follows ports as they come and go. Reading a meter sends
 * nothing. A value that the latest sweep does not have has no meter.
 *
 * {@snippet :
 * FabricMetrics metrics = new FabricMetrics(monitor);
 * metrics.bindTo(registry);
 * }
 */
public final class FabricMetrics implements MeterBinder, AutoCloseable {
    private final Monitor monitor;
    private final Tags tags;
    private final Map<MeterRegistry, Binding> bindings = new HashMap<>();

    /** Publishes this monitor, which stays the caller's to close. */
    public FabricMetrics(Monitor monitor) {
        this(monitor, Tags.empty());
    }

    /** Adds these tags to every meter, so that the monitors of several fabrics can share a registry. */
    public FabricMetrics(Monitor monitor, Iterable<Tag> tags) {
        this.monitor = monitor;
        this.tags = Tags.of(tags);
    }

    /**
     * Registers the meters of the latest sample, and keeps them current until {@link #close}.
     *
     * @throws IllegalArgumentException if the registry has another monitor's meters with the same tags, or a tag has
     *     the name of a label, such as {@code port} or {@code host}
     */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        bindings.computeIfAbsent(registry, _ -> new Binding(monitor, registry, tags));
    }

    /** Removes all its meters from every registry. */
    @Override
    public synchronized void close() {
        bindings.values().forEach(Binding::close);
        bindings.clear();
    }
}
