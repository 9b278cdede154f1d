package io.ibmad.internal.health.evidence;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;
import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.Readings;
import io.ibmad.Survey;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.health.check.Growth;
import io.ibmad.internal.survey.Confidence;
import io.ibmad.internal.survey.Outcomes;
import io.ibmad.internal.survey.PortReads;
import io.ibmad.link.LinkStatus;
import io.ibmad.monitor.CounterDelta;
import io.ibmad.monitor.CounterDeltas;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The counters of all ports, read once or several times. Only sums are kept, so a long run takes no more memory.
 *
 * @param latest the last reading of each port that is up
 * @param taken how many samples there were
 * @param lack why there are fewer samples than were asked for, if the fabric is a file that has no more
 */
record Samples(Map<Port, PerfCounters> latest, Map<Port, Growth> growth, int taken, Optional<IbmadException> lack) {
    private static final List<Counter> COUNTERS = List.of(Counter.values());

    /** Blocks until the last sample is taken. Ports that fall silent are looked into at once, while the cause lasts. */
    static Part<Samples> take(
            Fabric fabric,
            Topology topology,
            List<Port> endPorts,
            Scope scope,
            int howMany,
            Duration interval,
            Outages outages) {
        // A link that flaps may be down just now, but its switch port still counts.
        List<Port> ports = endPorts.stream()
                .flatMap(end -> Topologies.behind(end).stream())
                .filter(scope.covers())
                .filter(port -> port.isUp() || howMany > 1)
                .toList();
        List<History> histories = ports.stream().map(History::new).toList();
        Survey survey = fabric.survey(topology);
        // The ends of a cable are not read at the same moment. So a reading before the first sample and one after the
        // last enclose all that a peer sent in between, and tell a counter that stands still from a burst.
        int extra = howMany > 1 ? 1 : 0;
        int taken = howMany;
        Optional<IbmadException> lack = Optional.empty();
        try {
            for (int round = -extra; round < howMany + extra; round++) {
                long start = fabric.clock().nanos();
                Readings<PerfCounters> readings = survey.counters(ports);
                lack = Outcomes.whyNoneApplies(readings.values().stream()
                        .filter(outcome -> outcome.kind() != Outcome.Kind.NOT_ASKED)
                        .toList());
                if (lack.isPresent()) {
                    taken = Math.max(round, 0);
                    break;
                }
                Optional<IbmadException> blackout = blackout(topology, readings);
                for (History history : histories) {
                    if (blackout.isPresent()) {
                        history.miss(blackout.get());
                    } else {
                        history.add(readings, round >= 0 && round < howMany);
                    }
                }
                outages.lookInto(readings);
                if (round >= 0 && round < howMany - 1) {
                    fabric.clock().sleepUntil(start + interval.toNanos());
                }
            }
        } catch (PortUnavailableException removal) {
            histories.forEach(history -> history.miss(removal));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw Background.interrupted();
        }
        return of(
                topology.ports().stream()
                        .filter(scope.covers())
                        .filter(Port::isUp)
                        .toList(),
                histories,
                taken,
                lack);
    }

    /** If not even the local node answers, the cause is on this side, and the silence is evidence against nobody. */
    private static Optional<IbmadException> blackout(Topology topology, Readings<PerfCounters> readings) {
        if (readings.values().stream().anyMatch(Outcome::isSuccess)
                || readings.failures().values().stream().noneMatch(PortReads::isSilence)) {
            return Optional.empty();
        }
        return topology.origin()
                .filter(local -> Topologies.behind(local).stream().anyMatch(readings::containsKey))
                .map(_ -> new NotFoundException(
                        "read",
                        "the counters",
                        "no node answered, not even this one",
                        "Look in dmesg for trouble with the local adapter, and see whether the fabric wants a PM_Key"));
    }

    Map<Port, PerfCounters> latestOrThrow() {
        if (latest.isEmpty() && lack.isPresent()) {
            throw lack.get();
        }
        return latest;
    }

    /** A port that was missed even once is unread, though its other readings still count. */
    private static Part<Samples> of(
            List<Port> wanted, List<History> histories, int taken, Optional<IbmadException> lack) {
        Map<Port, PerfCounters> latest = new LinkedHashMap<>();
        Map<Port, Growth> growth = new LinkedHashMap<>();
        Set<Port> missed = new HashSet<>(wanted);
        List<IbmadException> causes = new ArrayList<>();
        for (History history : histories) {
            Port port = history.port;
            if (port.isUp() && history.reading != null) {
                latest.put(port, history.reading);
            }
            if (history.elapsed > 0) {
                Duration elapsed = Duration.ofNanos(history.elapsed);
                growth.put(port, new Growth(elapsed, history.counts, history.stoodStill, history.failure == null));
            }
            if (history.failure == null) {
                missed.remove(port);
            } else {
                causes.add(history.failure);
            }
        }
        String how = Collections.disjoint(missed, latest.keySet()) ? " missed" : " missed at least once";
        Unread unread = new Unread(count(Math.max(missed.size(), 1), "port") + how, causes);
        return new Part<>(
                new Samples(Collections.unmodifiableMap(latest), Collections.unmodifiableMap(growth), taken, lack),
                Optional.of(unread).filter(_ -> !missed.isEmpty() || !causes.isEmpty()));
    }

    private static final class History {
        final Port port;
        final Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        long elapsed;
        boolean stoodStill = true;
        private @Nullable IbmadException failure;
        private @Nullable PerfCounters reading;
        private @Nullable PerfCounters sample;
        private long sampledAt;
        private Confidence confidence = Confidence.NONE;

        History(Port port) {
            this.port = port;
        }

        void add(Readings<PerfCounters> readings, boolean isSample) {
            Outcome<PerfCounters> outcome = requireNonNull(readings.get(port));
            if (!(outcome instanceof Outcome.Success<PerfCounters>(PerfCounters now))) {
                miss(outcome.failure().orElseThrow());
                return;
            }
            boolean confirmed = !readings.unconfirmed().contains(port);
            Confidence before = confidence;
            confidence = before.after(confirmed);
            if (before.restartsAt(confirmed)) {
                reading = null;
                stoodStill = false;
                if (sample != null) {
                    miss(new NotFoundException("sample", place(port), "its LID could not be confirmed at first", ""));
                    sample = null;
                }
            } else if (before.skips(confirmed)) {
                miss(new NotFoundException("sample", place(port), "its LID could no longer be confirmed", ""));
                return;
            }
            stoodStill &= now.rcvPackets() instanceof CounterValue.Exact
                    && (reading == null || reading.rcvPackets().equals(now.rcvPackets()));
            reading = now;
            if (isSample) {
                if (sample != null) {
                    add(CounterDeltas.between(sample, now), readings.readAt(port) - sampledAt);
                }
                sample = now;
                sampledAt = readings.readAt(port);
            }
        }

        void miss(IbmadException cause) {
            // A file may lack the counters of the ports that were down.
            failure = cause instanceof NotSupportedException && !port.isUp() ? failure : cause;
            stoodStill = false;
        }

        private void add(CounterDeltas deltas, long nanos) {
            long capacity = port.linkStatus().map(LinkStatus::dataBitsPerSecond).orElse(0L) / Byte.SIZE;
            if (capacity != 0 && !deltas.fits(capacity, Duration.ofNanos(nanos))) {
                miss(new MalformedMadException(
                        "sample", place(port), "its counters jumped by more than the link can carry"));
                return;
            }
            elapsed += nanos;
            for (Counter counter : COUNTERS) {
                CounterDelta delta = deltas.get(counter);
                if (!delta.equals(new CounterDelta.Saturated(0))) {
                    delta.lowerBound().ifPresent(amount -> counts.merge(counter, amount, History::sumOrMost));
                }
            }
        }

        /** An unsigned sum that stops at the highest value rather than wrap around. */
        private static long sumOrMost(long a, long b) {
            return Long.compareUnsigned(a + b, a) < 0 ? -1 : a + b;
        }
    }
}
