package io.ibmad.micrometer;

import io.ibmad.monitor.Endpoint;
import io.ibmad.monitor.PortSample;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The meters of one port: one for each {@link Series} that has a value now. */
final class PortMeters {
    private final MeterRegistry registry;
    private final BooleanSupplier fresh;
    private final @Nullable Meter[] meters = new Meter[Series.ALL.size()];
    private volatile PortSample sample;
    private Tags tags;

    PortMeters(MeterRegistry registry, BooleanSupplier fresh, PortSample first) {
        this.registry = registry;
        this.fresh = fresh;
        sample = first;
        tags = tagsOf(first);
    }

    void show(PortSample next) {
        if (!next.port().equals(sample.port()) || !next.peer().equals(sample.peer())) {
            remove();
            tags = tagsOf(next);
        }
        sample = next;
        for (int i = 0; i < meters.length; i++) {
            Series series = Series.ALL.get(i);
            if (Double.isNaN(series.value().applyAsDouble(next))) {
                remove(i);
            } else if (meters[i] == null) {
                meters[i] = series.register(registry, tags, this);
            }
        }
    }

    double read(Series series) {
        return fresh.getAsBoolean() ? series.value().applyAsDouble(sample) : Double.NaN;
    }

    void remove() {
        for (int i = 0; i < meters.length; i++) {
            remove(i);
        }
    }

    private void remove(int index) {
        Meter meter = meters[index];
        if (meter != null) {
            registry.remove(meter);
            meters[index] = null;
        }
    }

    private static Tags tagsOf(PortSample port) {
        return tagsOf("", Optional.of(port.port())).and(tagsOf("peer.", port.peer()));
    }

    /** Registries want the same keys on every meter of one name, so an end that is unknown has empty values. */
    private static Tags tagsOf(String prefix, Optional<Endpoint> end) {
        return Tags.of(
                prefix + "guid", end.map(known -> known.id().node().toString()).orElse(""),
                prefix + "node", end.map(Endpoint::name).orElse(""),
                prefix + "port",
                        end.map(known -> Integer.toString(known.id().number())).orElse(""));
    }
}
