package io.ibmad.micrometer;

import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.Monitor;
import io.ibmad.monitor.PortSample;
import io.ibmad.topology.PortId;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The meters of one monitor in one registry. */
final class Binding {
    /** A sample is stale after three intervals, and no sooner than this, since a sweep may take a second. */
    private static final Duration LEAST_LIFETIME = Duration.ofSeconds(5);

    private final Monitor monitor;
    private final MeterRegistry registry;
    private final Duration lifetime;
    private final List<Meter> sweepMeters = new ArrayList<>();
    private final Map<PortId, PortMeters> ports = new HashMap<>();
    private final Monitor.Subscription subscription;
    private volatile FabricSample shown;
    private boolean closed;

    Binding(Monitor monitor, MeterRegistry registry) {
        this.monitor = monitor;
        this.registry = registry;
        lifetime = Collections.max(List.of(monitor.interval().multipliedBy(3), LEAST_LIFETIME));
        shown = monitor.latest();
        registerSweepMeters();
        show(shown);
        subscription = monitor.subscribe(this::show);
    }

    synchronized void close() {
        closed = true;
        subscription.close();
        sweepMeters.forEach(registry::remove);
        ports.values().forEach(PortMeters::remove);
        ports.clear();
    }

    private synchronized void show(FabricSample sample) {
        if (closed) {
            return;
        }
        ports.entrySet().removeIf(entry -> {
            boolean gone = sample.port(entry.getKey()).isEmpty();
            if (gone) {
                entry.getValue().remove();
            }
            return gone;
        });
        for (PortSample port : sample.ports()) {
            ports.computeIfAbsent(port.port().id(), _ -> new PortMeters(registry, this::isFresh, port))
                    .show(port);
        }
        shown = sample;
    }

    private boolean isFresh() {
        return monitor.age(shown).compareTo(lifetime) <= 0;
    }

    private void registerSweepMeters() {
        time(
                "sweep.duration",
                "How long the latest sweep took.",
                sample -> sample.sweep().duration());
        time("sweep.age", "Time since the latest sweep ended.", monitor::age);
        counter("sweeps", "Sweeps that have run.", sample -> sample.sweep().number());
        counter(
                "sweep.failures",
                "Sweeps that could read nothing.",
                sample -> sample.sweep().failedSweeps());
        gauge(
                "sweep.failed.ports",
                "Ports that the latest sweep should have read and could not.",
                sample -> sample.ports().stream()
                        .filter(port -> port.failure().isPresent())
                        .count());
        counter(
                "discovery.failures",
                "Discoveries that failed.",
                sample -> sample.sweep().failedDiscoveries());
        gauge(
                "discovery.gaps",
                "Things that the latest discovery missed.",
                sample -> sample.topology().gaps().size());
        gauge(
                "traps.subscribed",
                "1 if the subnet manager reports changes to the monitor.",
                sample -> sample.sweep().receivesTraps() ? 1 : 0);
    }

    private void time(String name, String help, Function<FabricSample, Duration> value) {
        sweepMeters.add(TimeGauge.builder(
                        "ibmad." + name,
                        this,
                        TimeUnit.NANOSECONDS,
                        binding -> value.apply(binding.shown).toNanos())
                .description(help)
                .strongReference(true)
                .register(registry));
    }

    private void counter(String name, String help, ToDoubleFunction<FabricSample> value) {
        sweepMeters.add(FunctionCounter.builder("ibmad." + name, this, binding -> value.applyAsDouble(binding.shown))
                .description(help)
                .register(registry));
    }

    private void gauge(String name, String help, ToDoubleFunction<FabricSample> value) {
        sweepMeters.add(Gauge.builder("ibmad." + name, () -> value.applyAsDouble(shown))
                .description(help)
                .register(registry));
    }
}
