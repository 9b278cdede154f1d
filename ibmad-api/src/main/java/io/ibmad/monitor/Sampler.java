package io.ibmad.monitor;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.survey.CounterPoll;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.pma.CounterTable;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes one sample after another. It has no timer, and one thread at a time may call it. */
final class Sampler implements AutoCloseable {
    private final Timekeeper clock;
    private final Roster roster;
    private final CounterPoll poll;
    private final Rediscovery rediscovery;
    private Topology topology;

    private boolean failing;
    private long sweeps;
    private long failedSweeps;

    Sampler(Fabric fabric, Duration interval, Predicate<Port> chosen, Rediscovery rediscovery, Topology first) {
        this.clock = fabric.clock();
        this.roster = new Roster(chosen);
        this.poll = new CounterPoll(Surveyor.of(fabric), interval);
        this.rediscovery = rediscovery;
        this.topology = first;
        roster.adopt(first, clock.nanos(), new ArrayList<>());
    }

    /** Throws only if the fabric is lost for good, or on interruption. */
    FabricSample sample() {
        return sample(this::read);
    }

    /** The last sample of a monitor that has lost its fabric. It has no counters, so that none can pass for current. */
    FabricSample lastSample(IbmadException cause) {
        rediscovery.close();
        return sample(_ -> failAll(cause));
    }

    private FabricSample sample(Function<Results, Optional<IbmadException>> reading) {
        long start = clock.nanos();
        Instant time = clock.instant();
        List<MonitorEvent> events = new ArrayList<>();
        rediscovery.finished().ifPresent(found -> {
            topology = found;

            roster.adopt(found, start, events);
        });
        roster.tracks().forEach(Track::beginSweep);
        Results results = new Results(events);
        Optional<IbmadException> failure = reading.apply(results);
        if (failing != failure.isPresent()) {
            rediscovery.noteChange();
        }
        failing = failure.isPresent();
        failedSweeps += failing ? 1 : 0;

        List<PortSample> ports = new ArrayList<>(roster.tracks().size());
        for (Track track : roster.tracks()) {
            Endpoint peer = track.wiring().peer();
            if (!track.isWitness()) {
                ports.add(track.sample(peer == null ? null : roster.find(peer.id())));
            }
        }
        events.removeIf(event -> requireNonNull(roster.find(event.port().id())).isWitness());
        long end = clock.nanos();
        var sweep = new FabricSample.Sweep(
                ++sweeps,
                time,
                Duration.ofNanos(end - start),
                failure,
                failedSweeps,
                rediscovery.failures(),
                rediscovery.receivesTraps());
        rediscovery.startIfDue(failing || roster.lacksLids() || results.misaddressed);
        return new FabricSample(sweep, end, topology, ports, roster.rows(), events);
    }

    @Override
    public void close() {
        poll.close();
        rediscovery.close();
    }

    /** Returns why nothing could be read, if that is so. */
    private Optional<IbmadException> read(Results results) {
        try {
            if (poll.sweep(roster.pollRows(), results)) {
                rediscovery.noteChange();
            }
        } catch (PortUnavailableException e) {
            if (e.reason() == PortUnavailableException.Reason.DEVICE_REMOVED) {
                throw e;
            }
            return failAll(e);
        }
        return results.anyRead ? Optional.empty() : Optional.ofNullable(results.firstFailure);
    }

    private Optional<IbmadException> failAll(IbmadException cause) {
        roster.tracks().stream().filter(Track::isWanted).forEach(track -> track.fail(cause));
        return Optional.of(cause);
    }

    /** Hands the results of one sweep to the ports' tracks. */
    private final class Results implements CounterPoll.Sink {
        private final List<MonitorEvent> events;
        boolean anyRead;
        boolean misaddressed;

        @Nullable
        IbmadException firstFailure;

        Results(List<MonitorEvent> events) {
            this.events = events;
        }

        @Override
        public void read(int row, CounterTable table, boolean confirmed) {
            anyRead = true;
            Reading reading =
                    new Reading(table.get(row).orElseThrow(), table.askedAt(row), table.readAt(row), confirmed);
            if (!roster.polled(row).accept(reading, events)) {
                rediscovery.noteChange();
            }
        }

        @Override
        public void fail(int row, IbmadException cause) {
            firstFailure = firstFailure == null ? cause : firstFailure;
            misaddressed |= cause instanceof NotFoundException;
            roster.polled(row).fail(cause);
        }
    }
}
