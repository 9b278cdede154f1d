package io.ibmad.monitor;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.rates.Steps;
import io.ibmad.internal.survey.CounterPoll;
import io.ibmad.pma.CounterTable;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one sample after another. It has no timer, and one thread at a time may call it. */
final class Sampler implements AutoCloseable {
    private final Timekeeper clock;
    private final Options options;
    private final WatchList watchList;
    private final MissingSwitches missing;
    private final IncidentDetector detector;
    private final MasterWatch masters = new MasterWatch();
    private Connection connection;
    private boolean ownsFabric;

    /** Why the local port is closed, while it waits to be reopened. */
    private @Nullable IbmadException removal;

    private Topology topology;

    /** What has happened since the last sample. */
    private final List<MonitorEvent> events = new ArrayList<>();

    private final List<Incident> incidents = new ArrayList<>();

    private boolean failing;
    private long sweeps;
    private long failedSweeps;
    private long earlierFailedDiscoveries;

    /** Discovers the fabric, unless a topology is at hand. */
    Sampler(Fabric fabric, Options options, @Nullable Topology first) {
        this.clock = fabric.clock();
        this.options = options;
        watchList = new WatchList(options.chosen(), options.expected());
        missing = new MissingSwitches(watchList);
        detector = new IncidentDetector(watchList, missing);
        connection = new Connection(fabric, options);
        try {
            topology = connection.rediscovery.first(first);
            adopt(topology);
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
        events.clear();
    }

    /** Throws only if the fabric is lost for good, or on interruption. */
    FabricSample sample() {
        return sample(this::read);
    }

    /** The last sample of a monitor that has lost its fabric. It has no counters, so that none can pass for current. */
    FabricSample lastSample(IbmadException cause) {
        connection.close();
        masters.doubt();
        return sample(_ -> failAll(cause));
    }

    @Override
    public void close() {
        connection.close();
        if (ownsFabric) {
            connection.fabric.close();
        }
    }

    private FabricSample sample(Function<Results, Optional<IbmadException>> reading) {
        long start = clock.nanos();
        Instant time = clock.instant();
        collectTasks();
        Results results = new Results(watchList.beginSweep());
        Optional<IbmadException> failure = reading.apply(results);
        if (failing != failure.isPresent()) {
            connection.rediscovery.noteChange();
        }
        failing = failure.isPresent();
        failedSweeps += failing ? 1 : 0;

        List<PortStatus> statuses = new ArrayList<>(watchList.tracks().size());
        for (Track track : watchList.tracks()) {
            if (!track.isWitness()) {
                statuses.add(track.endSweep(results.steps));
            }
        }
        if (failing) {
            detector.sweepFailed(clock.nanos());
        } else {
            detector.swept(results.steps, events, start, incidents);
        }
        events.removeIf(
                event -> requireNonNull(watchList.find(event.port().id())).isWitness());
        long end = clock.nanos();
        var sweep = new FabricSample.Sweep(
                ++sweeps,
                time,
                Duration.ofNanos(end - start),
                failure,
                failedSweeps,
                earlierFailedDiscoveries + connection.rediscovery.failures(),
                connection.rediscovery.receivesTraps());
        FabricSample sample = new FabricSample(
                sweep,
                end,
                new Overview(
                        connection.source,
                        topology,
                        watchList.deviations(),
                        missing.lost(),
                        masters.latest(),
                        masters.changes()),
                new PortSamples(statuses, results.steps, watchList.rows()),
                events,
                incidents);
        events.clear();
        incidents.clear();
        connection.startTasks(
                sample,
                failing || watchList.lacksLids() || results.misaddressed,
                masters,
                failing ? Map.of() : missing.inDoubt());
        return sample;
    }

    private void collectTasks() {
        connection.rediscovery.collect(this::adopt);
        connection.masters.collect(found -> masters.take(found, incidents), masters::doubt);
        connection.silences.collect(missing::stayedSilent, () -> {});
        connection.inspections.collect(
                found -> watchList
                        .tracks()
                        .forEach(track -> track.inspected(found.getOrDefault(track.id(), track.inspection()))),
                () -> watchList
                        .tracks()
                        .forEach(track -> track.inspected(track.inspection().missed(track.isWanted()))));
    }

    private void adopt(Topology found) {
        topology = found;
        watchList.adopt(found, clock.nanos(), events);
        detector.discovered(found, connection.rediscovery.beganAt(), incidents);
        connection.forgetDevices();
    }

    /** Returns why nothing could be read, if that is so. */
    private Optional<IbmadException> read(Results results) {
        if (removal != null) {
            reopen();
        }
        if (removal != null) {
            return failAll(removal);
        }
        try {
            if (connection.poll.sweep(watchList.pollRows(), results)) {
                connection.rediscovery.noteChange();
            }
        } catch (PortUnavailableException e) {
            if (e.reason() == PortUnavailableException.Reason.DEVICE_REMOVED) {
                disconnect(e);
            }
            return failAll(e);
        }
        if (watchList.tracks().isEmpty()) {
            return Optional.of(new NotFoundException(
                    "monitor",
                    "the fabric",
                    "no port that was found is among the chosen",
                    "Check the choice of ports"));
        }
        return results.anyRead
                ? Optional.empty()
                : watchList.tracks().stream()
                        .flatMap(track -> Stream.ofNullable(track.failure()))
                        .findFirst();
    }

    private void disconnect(PortUnavailableException cause) {
        if (options.opener() == null) {
            throw cause;
        }
        removal = cause;
        masters.doubt();
        connection.close();
        // The kernel cannot unload its module while the device is open.
        connection.fabric.close();
    }

    private void reopen() {
        try {
            Connection reopened =
                    new Connection(requireNonNull(options.opener()).get(), options);
            earlierFailedDiscoveries += connection.rediscovery.failures();
            connection = reopened;
            ownsFabric = true;
            removal = null;
        } catch (CallInterruptedException e) {
            throw e;
        } catch (IbmadException e) {
            removal = e;
        }
    }

    private Optional<IbmadException> failAll(IbmadException cause) {
        watchList.tracks().stream().filter(Track::isWanted).forEach(track -> track.fail(cause));
        return Optional.of(cause);
    }

    /** Hands the results of one sweep to the ports' tracks. */
    private final class Results implements CounterPoll.Sink {
        final Steps steps;
        boolean anyRead;
        boolean misaddressed;

        Results(Steps steps) {
            this.steps = steps;
        }

        @Override
        public void read(int row, CounterTable table, boolean confirmed) {
            anyRead = true;
            Track track = watchList.polled(row);
            steps.later().put(track.row(), table, row, confirmed);
            if (!track.accept(steps, events)) {
                connection.rediscovery.noteChange();
            }
        }

        @Override
        public void fail(int row, IbmadException cause) {
            misaddressed |= cause instanceof NotFoundException;
            watchList.polled(row).fail(cause);
        }
    }
}
