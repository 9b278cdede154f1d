package io.ibmad.micrometer;

import io.ibmad.monitor.PortSample;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of meter that a port can have.
 *
 * @param value NaN if the port does not have it now
 */
record Series(String name, @Nullable String unit, String help, boolean counts, ToDoubleFunction<PortSample> value)
        implements ToDoubleFunction<PortMeters> {
    private static final String PREFIX = "ibmad.port.";
    private static final List<Counter> EXPORTED = Stream.of(Counter.values())
            .filter(counter -> counter.field().isPresent())
            .toList();

    static final List<Series> ALL = all();

    Meter register(MeterRegistry registry, Tags tags, PortMeters port) {
        return counts
                ? FunctionCounter.builder(name, port, this)
                        .baseUnit(unit)
                        .description(help)
                        .tags(tags)
                        .register(registry)
                : Gauge.builder(name, port, this)
                        .baseUnit(unit)
                        .description(help)
                        .tags(tags)
                        .register(registry);
    }

    @Override
    public double applyAsDouble(PortMeters port) {
        return port.read(this);
    }

    private static List<Series> all() {
        List<Series> all = new ArrayList<>();
        all.add(gauge("up", null, "1 if the port has a link, and 0 if it is down.", port -> switch (port.state()) {
            case UP -> 1;
            case DOWN -> 0;
            case UNKNOWN -> Double.NaN;
        }));
        all.add(gauge(
                "sampled",
                null,
                "1 if the latest sweep has the port's counters.",
                port -> port.counters().isPresent() ? 1 : 0));
        all.add(gauge(
                "capacity",
                "bytes_per_second",
                "Data that the link can carry each way.",
                port -> unsigned(port.capacity())));
        all.add(gauge(
                "xmit.utilization",
                "ratio",
                "Share of the capacity used for sending.",
                port -> port.xmitUtilization().orElse(Double.NaN)));
        all.add(gauge(
                "rcv.utilization",
                "ratio",
                "Share of the capacity used for receiving.",
                port -> port.rcvUtilization().orElse(Double.NaN)));
        all.add(new Series(
                PREFIX + "discontinuities",
                null,
                "Readings that showed a reset, or could not be trusted.",
                true,
                port -> port.counters().isPresent() || port.discontinuities() != 0
                        ? port.discontinuities()
                        : Double.NaN));
        for (Counter counter : EXPORTED) {
            String name = counter.name().toLowerCase(Locale.ROOT).replace('_', '.');
            all.add(
                    switch (counter) {
                        case XMIT_DATA_WORDS -> total("xmit", "bytes", counter, PerfCounters.BYTES_PER_WORD);
                        case RCV_DATA_WORDS -> total("rcv", "bytes", counter, PerfCounters.BYTES_PER_WORD);
                        case XMIT_WAIT -> total(name, "ticks", counter, 1);
                        default -> total(name, null, counter, 1);
                    });
            all.add(gauge(
                    name.replace(".words", "") + ".saturated",
                    null,
                    "1 while " + counter.specName() + " is stuck at its highest value.",
                    port -> isSaturated(port, counter) ? 1 : Double.NaN));
        }
        return List.copyOf(all);
    }

    private static Series gauge(String name, @Nullable String unit, String help, ToDoubleFunction<PortSample> value) {
        return new Series(PREFIX + name, unit, help, false, value);
    }

    private static Series total(String name, @Nullable String unit, Counter counter, int scale) {
        String help = counter.specName() + (unit == null ? "" : " in " + unit) + ", carried across resets.";
        return new Series(PREFIX + name, unit, help, true, port -> unsigned(port.total(counter)) * scale);
    }

    private static boolean isSaturated(PortSample port, Counter counter) {
        return port.total(counter).isEmpty()
                && port.counters()
                        .filter(all -> all.get(counter) instanceof CounterValue.Saturated)
                        .isPresent();
    }

    private static double unsigned(OptionalLong value) {
        return value.isEmpty() ? Double.NaN : value.getAsLong() + (value.getAsLong() < 0 ? 0x1p64 : 0);
    }
}
