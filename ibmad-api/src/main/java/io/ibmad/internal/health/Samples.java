package io.ibmad.internal.health;

import static java.util.Objects.requireNonNull;

import io.ibmad.CounterSweep;
import io.ibmad.Fabric;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.health.check.Growth;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.monitor.CounterDeltas;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counters of all ports, read once or several times. Only sums are kept, so a long run takes no more memory. */
public final class Samples {
    private static final List<Counter> COUNTERS = List.of(Counter.values());

    private final Map<Port, Outcome<PerfCounters>> latest = new LinkedHashMap<>();
    private final Map<Port, Growth> growth = new LinkedHashMap<>();

    /** Takes the samples, and blocks for as long as that takes. */
    public Samples(Fabric fabric, Topology topology, List<Port> endPorts, int howMany, Duration interval) {
        // A link that flaps may be down just now, but its switch port still counts.
        List<History> histories = endPorts.stream()
                .filter(port -> Ports.ownsItsLid(port, topology))
                .flatMap(port -> port.node().isSwitch() ? port.node().ports().stream() : Stream.of(port))
                .filter(port -> port.isUp() || howMany > 1)
                .map(History::new)
                .toList();
        CounterSweep sweep = fabric.performance()
                .sweep(histories.stream()
                        .map(history -> history.port.address().orElseThrow())
                        .toList());
        CounterTable table = new CounterTable(histories.size());
        // The ends of a cable are not read at the same moment. So a reading before the first sample and one after the
        // last enclose all that a peer sent in between, and tell a counter that stands still from a burst.
        int extra = howMany > 1 ? 1 : 0;
        for (int round = -extra; round < howMany + extra; round++) {
            long start = fabric.clock().nanos();
            sweep.runInto(table);
            for (int row = 0; row < histories.size(); row++) {
                histories.get(row).add(table, row, round >= 0 && round < howMany);
            }
            if (round >= 0 && round < howMany - 1) {
                sleepUntil(fabric, start + interval.toNanos());
            }
        }
        // A reply does not say who sent it, so what was read at a LID that has moved may be another port's.
        Map<Port, IbmadException> unconfirmed = fabric.subnet()
                .unconfirmedLids(
                        topology,
                        histories.stream()
                                .filter(history -> history.reading instanceof Outcome.Success<PerfCounters>)
                                .map(history -> history.port)
                                .toList());
        for (History history : histories) {
            if (!(unconfirmed.get(history.port) instanceof NotFoundException)) {
                history.publish();
            }
        }
    }

    /** The last reading of each port that is up, or why there is none. */
    public Map<Port, Outcome<PerfCounters>> latest() {
        return Collections.unmodifiableMap(latest);
    }

    /** The growth of each port that was read twice. */
    public Map<Port, Growth> growth() {
        return Collections.unmodifiableMap(growth);
    }

    private static void sleepUntil(Fabric fabric, long deadline) {
        try {
            fabric.clock().sleepUntil(deadline);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CallInterruptedException("sample", "the counters", "the thread was interrupted");
        }
    }

    private final class History {
        final Port port;
        final Map<Counter, Long> counts = new EnumMap<>(Counter.class);

        @Nullable
        Outcome<PerfCounters> reading;

        @Nullable
        PerfCounters sample;

        long sampledAt;
        long elapsed;
        boolean stoodStill = true;

        History(Port port) {
            this.port = port;
        }

        void add(CounterTable table, int row, boolean isSample) {
            Outcome<PerfCounters> outcome = table.get(row);
            PerfCounters before = reading instanceof Outcome.Success<PerfCounters>(PerfCounters last) ? last : null;
            if (!(outcome instanceof Outcome.Success<PerfCounters>(PerfCounters now))) {
                stoodStill = false;
                reading = before == null ? outcome : reading;
                return;
            }
            stoodStill &= now.rcvPackets() instanceof CounterValue.Exact
                    && (before == null || before.rcvPackets().equals(now.rcvPackets()));
            reading = outcome;
            if (isSample) {
                if (sample != null) {
                    add(CounterDeltas.between(sample, now));
                    elapsed += table.readAt(row) - sampledAt;
                }
                sample = now;
                sampledAt = table.readAt(row);
            }
        }

        private void add(CounterDeltas deltas) {
            for (Counter counter : COUNTERS) {
                CounterDelta delta = deltas.get(counter);
                if (!delta.equals(new CounterDelta.Saturated(0))) {
                    delta.lowerBound().ifPresent(amount -> counts.merge(counter, amount, Long::sum));
                }
            }
        }

        void publish() {
            if (port.isUp()) {
                latest.put(port, requireNonNull(reading));
            }
            if (elapsed > 0) {
                growth.put(port, new Growth(Duration.ofNanos(elapsed), counts, stoodStill));
            }
        }
    }
}
