package io.ibmad.micrometer;

import io.ibmad.monitor.Monitor;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;

/**
 * Publishes a monitor's samples, and follows ports as they come and go. Reading a meter sends nothing. A value that the
 * latest sweep does not have has no meter, and if sweeps stop, the meters of all ports read NaN.
 *
 * {@snippet :
 * FabricMetrics metrics = new FabricMetrics(monitor);
 * metrics.bindTo(registry);
 * }
 */
public final class FabricMetrics implements MeterBinder, AutoCloseable {
    private final Monitor monitor;
    private final List<Binding> bindings = new ArrayList<>();

    /** Publishes this monitor, which stays the caller's to close. */
    public FabricMetrics(Monitor monitor) {
        this.monitor = monitor;
    }

    /** Registers the meters of the latest sample, and keeps them current until {@link #close}. */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        bindings.add(new Binding(monitor, registry));
    }

    /** Removes all its meters from every registry. */
    @Override
    public synchronized void close() {
        bindings.forEach(Binding::close);
        bindings.clear();
    }
}
