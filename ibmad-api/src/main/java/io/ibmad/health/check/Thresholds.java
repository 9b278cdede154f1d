package io.ibmad.health.check;

import io.ibmad.file.TextFile;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.text.Text;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** For some error counters, the highest count that is still fine. Immutable. */
public final class Thresholds {
    /** No threshold for any counter. */
    public static final Thresholds NONE = new Thresholds(Map.of());

    /**
     * Strict about damage on the wire, and lenient about what every reboot of a host leaves behind. It has none for
     * PortXmitWait, which all busy ports count, nor for PortRcvRemotePhysicalErrors, which another cable causes.
     */
    public static final Thresholds DEFAULT = NONE.with(Counter.SYMBOL_ERRORS, 10)
            .with(Counter.LINK_ERROR_RECOVERIES, 10)
            .with(Counter.RCV_ERRORS, 10)
            .with(Counter.LOCAL_LINK_INTEGRITY_ERRORS, 10)
            .with(Counter.EXCESSIVE_BUFFER_OVERRUNS, 10)
            .with(Counter.LINK_DOWNED, 100)
            .with(Counter.XMIT_CONSTRAINT_ERRORS, 100)
            .with(Counter.RCV_CONSTRAINT_ERRORS, 100)
            .with(Counter.XMIT_DISCARDS, 1_000)
            .with(Counter.VL15_DROPPED, 1_000)
            .with(Counter.RCV_SWITCH_RELAY_ERRORS, 10_000);

    private final Map<Counter, Long> limits;

    private Thresholds(Map<Counter, Long> limits) {
        this.limits = Collections.unmodifiableMap(limits);
    }

    /**
     * Reads an {@code error_thresholds} file of infiniband-diags: lines such as {@code SymbolErrorCounter=10}.
     *
     * @throws io.ibmad.failure.FileFormatException naming the line that is not a counter's name and a number
     */
    public static Thresholds read(Path path) {
        TextFile file = TextFile.read(path);
        Map<Counter, Long> limits = new LinkedHashMap<>();
        file.forEachLine((line, lineNumber) -> {
            String[] parts = line.split("#", 2)[0].split("=", 2);
            try {
                if (parts.length == 2) {
                    limits.put(counterNamed(parts[0].strip()), Numbers.parse("threshold", parts[1].strip()));
                } else if (!parts[0].isBlank()) {
                    throw new IllegalArgumentException("'" + Text.excerpt(line) + "' has no '='");
                }
            } catch (IllegalArgumentException e) {
                throw file.problem(
                        lineNumber,
                        String.valueOf(e.getMessage()),
                        "Write lines such as SymbolErrorCounter=10, and start comments with #");
            }
        });
        return new Thresholds(limits);
    }

    /** The error counter, or PortXmitWait, that has this name in the specification, in either case. */
    public static Counter counterNamed(String name) {
        return Arrays.stream(Counter.values())
                .filter(counter -> canHaveOne(counter) && counter.specName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("no error counter is named '" + Text.excerpt(name) + "'"));
    }

    /** These thresholds and one more, or another for the same counter. The limit is unsigned. */
    public Thresholds with(Counter counter, long limit) {
        if (!canHaveOne(counter)) {
            throw new IllegalArgumentException(counter.specName() + " counts traffic, not errors");
        }
        return with(new Thresholds(Map.of(counter, limit)));
    }

    /** These thresholds, overridden by others. */
    public Thresholds with(Thresholds others) {
        Map<Counter, Long> both = new LinkedHashMap<>(limits);
        both.putAll(others.limits);
        return new Thresholds(both);
    }

    /** The unsigned limits, in the order in which they were given. */
    public Map<Counter, Long> limits() {
        return limits;
    }

    /** Whether the counter has a threshold, and the value is known to be strictly above it. */
    public boolean isExceeded(Counter counter, CounterValue value) {
        Long limit = limits.get(counter);
        return limit != null && Long.compareUnsigned(value.lowerBound().orElse(0), limit) > 0;
    }

    private static boolean canHaveOne(Counter counter) {
        return counter.isError() || counter == Counter.XMIT_WAIT;
    }

    @Override
    public String toString() {
        return limits.toString();
    }
}
