package io.ibmad.monitor;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.Guid;
import io.ibmad.internal.rates.Steps;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.pma.Counter;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Folds what happens to ports into incidents of cables and switches. The evidence for one cause arrives over several
 * sweeps, so a cable that fell stays a suspect until a discovery and both its ends have had their say.
 */
final class IncidentDetector {
    /** How long a port may take to train and get a LID, before its cable is judged without it. */
    private static final long PATIENCE_NANOS = Duration.ofMinutes(2).toNanos();

    private final WatchList watchList;
    private final MissingSwitches missing;

    /** These four go by the end that speaks for the cable. */
    private final Map<PortId, Suspect> suspects = new TreeMap<>();

    private final Set<PortId> toldDown = new HashSet<>();
    private final Set<PortId> toldUncounted = new HashSet<>();
    private final Map<PortId, Long> toldCapacities = new HashMap<>();

    /** When the sweep began that showed each switch's latest reboot. */
    private final Map<Guid, Long> rebootedAt = new HashMap<>();

    private long discoveryBegan;
    private long lastFailedSweep = Long.MIN_VALUE;

    /** A cable whose link has fallen since it was last judged. */
    private static final class Suspect {
        /** The first fall came before this time. */
        final long noticedAt;

        /** The latest time at which an end that went on to count a fall had not yet done so. */
        long lastQuietAt = Long.MIN_VALUE;

        final Map<PortId, Long> falls = new HashMap<>();

        Suspect(long noticedAt) {
            this.noticedAt = noticedAt;
        }
    }

    IncidentDetector(WatchList watchList, MissingSwitches missing) {
        this.watchList = watchList;
        this.missing = missing;
    }

    /** Takes a discovery that the watch list has adopted. */
    void discovered(Topology topology, long began, List<Incident> found) {
        discoveryBegan = began;
        missing.discovered(topology);
        for (Track track : watchList.tracks()) {
            if (track.speaksForCable()) {
                lookAtCable(track, found);
            }
        }
        toldDown.removeIf(id -> watchList.find(id) == null);
        toldUncounted.removeIf(id -> watchList.find(id) == null);
        toldCapacities.keySet().removeIf(id -> watchList.find(id) == null);
    }

    private void lookAtCable(Track track, List<Incident> found) {
        Wiring wiring = track.wiring();
        // A cable that is back is judged once more, so that a fall that its far end has yet to report is no flap.
        if (wiring.state() == (toldDown.contains(track.id()) ? State.UP : State.DOWN)) {
            suspects.putIfAbsent(track.id(), new Suspect(discoveryBegan));
        }
        if (wiring.state() == State.UP && wiring.mode().isDegraded()) {
            Long told = toldCapacities.put(track.id(), wiring.capacity());
            if (told == null || wiring.capacity() < told) {
                found.add(new Incident.LinkDegraded(wiring.port(), requireNonNull(wiring.peer()), wiring.capacity()));
            }
        } else if (wiring.state() == State.UP && wiring.mode().isJudged()) {
            toldCapacities.remove(track.id());
        }
    }

    /** Takes a sweep that read nothing. A discovery from before it may show a fault that has ended, so none is trusted. */
    void sweepFailed(long end) {
        lastFailedSweep = end;
    }

    /** Takes a sweep that has read something, with the events of witnesses too. */
    void swept(Steps steps, List<MonitorEvent> events, long start, List<Incident> found) {
        for (MonitorEvent event : events) {
            if (event instanceof MonitorEvent.LinkDowned(Endpoint port, long times)) {
                suspect(requireNonNull(watchList.find(port.id())), times, steps);
            }
        }
        findReboots(steps, start, found);
        missing.swept(found);
        findUncounted(steps, found);
        suspects.entrySet().removeIf(entry -> judge(entry.getKey(), entry.getValue(), start, found));
    }

    private void findUncounted(Steps steps, List<Incident> found) {
        for (Track end : watchList.tracks()) {
            Endpoint peer = end.wiring().peer();
            if (!end.speaksForCable() || peer == null) {
                continue;
            }
            Track far = end.far();
            if (!missesFalls(end, steps) && (far == null || !missesFalls(far, steps))) {
                toldUncounted.remove(end.id());
            } else if (toldUncounted.add(end.id())) {
                found.add(new Incident.FlapsUncounted(end.wiring().port(), peer));
            }
        }
    }

    private static boolean missesFalls(Track end, Steps steps) {
        return steps.later().isSaturated(end.row(), Counter.LINK_DOWNED);
    }

    private void suspect(Track end, long times, Steps steps) {
        Track speaker = speakerOf(end);
        if (speaker != null) {
            Suspect cable = suspects.computeIfAbsent(
                    speaker.id(), _ -> new Suspect(steps.later().arrivedAt(end.row())));
            cable.falls.merge(end.id(), times, Long::sum);
            cable.lastQuietAt = Math.max(cable.lastQuietAt, steps.earlier().arrivedAt(end.row()));
        }
    }

    private static @Nullable Track speakerOf(Track end) {
        Track far = end.far();
        if (end.speaksForCable()) {
            return end;
        }
        return far != null && far.speaksForCable() && far.wiring().leadsTo(end.id()) ? far : null;
    }

    private void findReboots(Steps steps, long start, List<Incident> found) {
        Set<Guid> candidates = new TreeSet<>(missing.lost());
        for (PortId id : suspects.keySet()) {
            endsOf(id).stream()
                    .filter(end -> end.wiring().onSwitch())
                    .forEach(end -> candidates.add(end.id().node()));
        }
        // Each reboot that is found excuses that switch from seeing the falls of others, which may decide their case.
        Set<Guid> rebooted = new TreeSet<>();
        while (!candidates.isEmpty()) {
            List<Guid> more = candidates.stream()
                    .filter(guid -> hasRebooted(guid, steps, rebooted))
                    .toList();
            if (more.isEmpty()) {
                break;
            }
            more.forEach(candidates::remove);
            rebooted.addAll(more);
        }
        for (Guid guid : rebooted) {
            rebootedAt.put(guid, start);
            found.add(new Incident.SwitchRebooted(
                    guid, watchList.wiringOf(guid).port().name()));
        }
    }

    /**
     * A switch that has restarted knows nothing of the falls that most of its neighbours have just counted. After a power
     * cut some of those have restarted too, so it is enough that half of the others, and at least two, counted a fall.
     */
    private boolean hasRebooted(Guid guid, Steps steps, Set<Guid> rebooted) {
        List<Track> neighbours = new ArrayList<>();
        List<Track> sawForgottenFall = new ArrayList<>();
        for (Track end : watchList.tracksOf(guid)) {
            if (!end.hasStep()) {
                continue;
            }
            boolean beganAnew = steps.wasReset(end.row());
            if (beganAnew && missing.lost().contains(guid)) {
                return true;
            }
            Track far = end.far();
            Track speaker = speakerOf(end);
            if (far != null && far.wasRead() && !missesFalls(far, steps) && speaker != null) {
                Suspect cable = suspects.get(speaker.id());
                neighbours.add(far);
                if (cable != null
                        && cable.falls.containsKey(far.id())
                        && !isExplainedByReboot(cable, end)
                        && (beganAnew
                                || (!cable.falls.containsKey(end.id())
                                        && steps.isExact(end.row(), Counter.LINK_DOWNED)))) {
                    sawForgottenFall.add(far);
                }
            }
        }
        if (sawForgottenFall.size() * 2 > neighbours.size()) {
            return true;
        }
        Predicate<Track> mayHaveRestarted =
                far -> rebooted.contains(far.id().node()) || (far.hasStep() && steps.wasReset(far.row()));
        neighbours.removeIf(mayHaveRestarted);
        sawForgottenFall.removeIf(mayHaveRestarted);
        return sawForgottenFall.size() >= 2 && sawForgottenFall.size() * 2 >= neighbours.size();
    }

    private boolean isExplainedByReboot(Suspect cable, Track end) {
        Long reboot = rebootedAt.get(end.id().node());
        return reboot != null && reboot >= cable.lastQuietAt;
    }

    /** Returns false if it is too early to tell what happened to the cable. */
    private boolean judge(PortId id, Suspect cable, long now, List<Incident> found) {
        List<Track> ends = endsOf(id);
        if (ends.isEmpty() || !ends.getFirst().speaksForCable()) {
            return true;
        }
        if (discoveryBegan < cable.noticedAt
                || discoveryBegan <= lastFailedSweep
                || ends.stream().anyMatch(end -> missing.contains(end.id().node()))) {
            return false;
        }
        Wiring wiring = ends.getFirst().wiring();
        Endpoint peer = wiring.peer();
        if (wiring.state() != State.UP) {
            boolean mayBeTraining = ends.stream()
                    .map(end -> rebootedAt.get(end.id().node()))
                    .anyMatch(reboot -> reboot != null && discoveryBegan - reboot < PATIENCE_NANOS);
            if (wiring.state() == State.UNKNOWN || mayBeTraining) {
                return false;
            }
            if (toldDown.add(id)) {
                found.add(new Incident.CableDown(wiring.port(), Optional.ofNullable(peer)));
            }
            return true;
        }
        if (!ends.stream().allMatch(Track::wasRead) && now - cable.noticedAt < PATIENCE_NANOS) {
            return false;
        }
        boolean explained = toldDown.remove(id) || ends.stream().anyMatch(end -> isExplainedByReboot(cable, end));
        if (!explained && peer != null && !cable.falls.isEmpty()) {
            found.add(new Incident.CableFlapped(wiring.port(), peer, Collections.max(cable.falls.values())));
        }
        return true;
    }

    /** The watched ends of a cable, the one that speaks for it first. */
    private List<Track> endsOf(PortId speaker) {
        Track track = watchList.find(speaker);
        return track == null
                ? List.of()
                : Stream.concat(Stream.of(track), Stream.ofNullable(track.far()))
                        .toList();
    }
}
