package io.ibmad.monitor;

import io.ibmad.internal.metrics.SeriesSink;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One kind of value that a {@link Monitor} publishes. Each is a constant, and equals only itself. */
public final class Metric {
    /** Gives each series of a metric that has a value now. */
    interface Emitter {
        void emit(Scrape scrape, SeriesSink sink);
    }

    private final String name;
    private final @Nullable String unit;
    private final String description;
    private final boolean isCounter;
    private final Emitter emitter;

    Metric(String name, @Nullable String unit, String description, boolean isCounter, Emitter emitter) {
        this.name = "ibmad." + name;
        this.unit = unit;
        this.description = description;
        this.isCounter = isCounter;
        this.emitter = emitter;
    }

    /** Its name without the unit, in words with dots between, such as {@code ibmad.port.xmit}. */
    public String name() {
        return name;
    }

    /** Its unit, such as {@code bytes}. */
    public Optional<String> unit() {
        return Optional.ofNullable(unit);
    }

    /** What it means, in a sentence. */
    public String description() {
        return description;
    }

    /** Whether it is a total that never falls. Otherwise it is a gauge. */
    public boolean isCounter() {
        return isCounter;
    }

    /** Its name in Prometheus, such as {@code ibmad_port_xmit_bytes_total}. */
    @Override
    public String toString() {
        return name.replace('.', '_') + (unit == null ? "" : "_" + unit) + (isCounter ? "_total" : "");
    }

    void emit(Scrape scrape, SeriesSink sink) {
        emitter.emit(scrape, sink);
    }
}
