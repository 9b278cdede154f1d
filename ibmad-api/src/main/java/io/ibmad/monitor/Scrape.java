package io.ibmad.monitor;

import io.ibmad.internal.metrics.Labels;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading of metrics, by one thread. */
final class Scrape {
    private final @Nullable FabricSample sample;
    private final Duration age;
    private final boolean isFresh;
    private @Nullable List<PortSample> ports;
    private @Nullable List<Labels> labels;

    Scrape(@Nullable FabricSample sample, Duration age, boolean isFresh) {
        this.sample = sample;
        this.age = age;
        this.isFresh = isFresh;
    }

    /** Null before the first sweep. */
    @Nullable
    FabricSample sample() {
        return sample;
    }

    Duration age() {
        return age;
    }

    boolean isFresh() {
        return isFresh;
    }

    /** Whether the monitor sees the fabric. If not, what its last discovery found may no longer hold. */
    boolean isUp() {
        return sample != null && isFresh && sample.sweep().failure().isEmpty();
    }

    /** A stale sample has none. */
    List<PortSample> ports() {
        if (ports == null) {
            ports = sample != null && isFresh ? sample.views() : List.of();
        }
        return ports;
    }

    /** Those of each of the {@link #ports}, which all metrics share. */
    List<Labels> labels() {
        if (labels == null) {
            labels = ports().stream()
                    .map(port -> SeriesLabels.of(port.port().id()))
                    .toList();
        }
        return labels;
    }
}
