package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.monitor.ConfirmedReader.Answer;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Makes one sample after another. It has no timer, and one thread at a time may call it. */
final class Sampler implements AutoCloseable {
    private final Timekeeper clock;
    private final Roster roster;
    private final Lanes lanes;
    private final Rediscovery rediscovery;
    private Topology topology;
    private Set<PortId> displaced = Set.of();
    private boolean failing;
    private long sweeps;
    private long failedSweeps;

    Sampler(Fabric fabric, Duration interval, Predicate<Port> chosen, Rediscovery rediscovery, Topology first) {
        this.clock = fabric.clock();
        this.roster = new Roster(chosen);
        this.lanes = new Lanes(fabric, interval);
        this.rediscovery = rediscovery;
        this.topology = first;
        roster.adopt(first, clock.nanos(), new ArrayList<>());
    }

    /** Throws only if the fabric is lost for good, or on interruption. */
    FabricSample sample() {
        long start = clock.nanos();
        Instant time = clock.instant();
        List<MonitorEvent> events = new ArrayList<>();
        rediscovery.finished().ifPresent(found -> {
            topology = found;
            displaced = Set.of();
            roster.adopt(found, start, events);
        });
        roster.tracks().forEach(Track::beginSweep);
        Optional<IbmadException> failure = read(events);
        if (failing != failure.isPresent()) {
            rediscovery.noteChange();
        }
        failing = failure.isPresent();
        failedSweeps += failing ? 1 : 0;

        List<PortSample> ports = new ArrayList<>(roster.tracks().size());
        for (Track track : roster.tracks()) {
            Endpoint peer = track.wiring().peer();
            ports.add(track.sample(peer == null ? null : roster.find(peer.id())));
        }
        long end = clock.nanos();
        var sweep = new FabricSample.Sweep(
                ++sweeps,
                time,
                Duration.ofNanos(end - start),
                failure,
                failedSweeps,
                rediscovery.failures(),
                rediscovery.receivesTraps());
        rediscovery.startIfDue(failing || roster.lacksLids() || !displaced.isEmpty());
        return new FabricSample(sweep, end, topology, ports, roster.rows(), events);
    }

    @Override
    public void close() {
        lanes.close();
        rediscovery.close();
    }

    private Optional<IbmadException> read(List<MonitorEvent> events) {
        List<Answer> answers;
        try {
            answers = lanes.read(roster.agents());
        } catch (PortUnavailableException e) {
            if (e.reason() == PortUnavailableException.Reason.DEVICE_REMOVED) {
                throw e;
            }
            roster.tracks().stream().filter(Track::isWanted).forEach(track -> track.fail(e));
            return Optional.of(e);
        }
        Set<PortId> nowDisplaced = new HashSet<>();
        for (Answer answer : answers) {
            record(answer, events);
            if (answer.displaced()) {
                nowDisplaced.add(answer.agent().id());
            }
        }
        if (lanes.changed() || !displaced.containsAll(nowDisplaced)) {
            rediscovery.noteChange();
        }
        displaced = nowDisplaced;
        return Optional.empty();
    }

    private void record(Answer answer, List<MonitorEvent> events) {
        for (int i = 0; i < answer.ports().size(); i++) {
            Track track = roster.find(answer.agent().ports().get(i));
            if (track == null || !track.isWanted()) {
                continue;
            }
            switch (answer.ports().get(i)) {
                case Outcome.Success<Reading>(Reading reading) -> {
                    if (!track.accept(reading, events)) {
                        rediscovery.noteChange();
                    }
                }
                case Outcome.Failure<Reading>(IbmadException cause) -> track.fail(cause);
            }
        }
    }
}
