package io.ibmad.monitor;

import io.ibmad.address.Guid;
import io.ibmad.internal.rates.ReadingTable;
import io.ibmad.internal.rates.Steps;
import io.ibmad.internal.survey.CounterPoll;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.SavedTopology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The ports that are watched, carried from each discovery to the next by GUID and number. */
final class WatchList {
    /** How long a port that is out of reach stays visible. */
    private static final long RETENTION_NANOS = Duration.ofHours(1).toNanos();

    private static final int HIGHEST_PORT = 254;

    private final Predicate<Port> chosen;
    private final @Nullable Expectation expected;
    private OptionalInt deviations = OptionalInt.empty();
    private final NavigableMap<PortId, Track> sorted = new TreeMap<>();
    private List<Track> tracks = List.of();
    private ReadingTable readings = new ReadingTable(0);
    private Map<PortId, Integer> rows = Map.of();
    private List<Track> polled = List.of();
    private List<CounterPoll.Row> pollRows = List.of();
    private boolean lacksLids;

    WatchList(Predicate<Port> chosen, @Nullable Expectation expected) {
        this.chosen = chosen;
        this.expected = expected;
    }

    void adopt(Topology topology, long now, List<MonitorEvent> events) {
        Cabling cabling = new Cabling(expected, topology);
        deviations = cabling.deviations();
        if (expected instanceof SavedTopology(Topology saved)) {
            addSavedPorts(cabling, saved, now);
        }
        // Two devices with one GUID have the same ports here, and nothing tells which of them was being watched.
        Set<Guid> ambiguous = new HashSet<>();
        for (Gap gap : topology.gaps()) {
            if (gap instanceof Gap.DuplicateGuid duplicate
                    && duplicate.guid().equals(duplicate.first().node())) {
                ambiguous.add(duplicate.guid());
            }
        }
        Set<PortId> found = new HashSet<>();
        for (Port port : topology.ports()) {
            PortId id = port.id();
            Track track = sorted.get(id);
            if (track != null && ambiguous.contains(id.node())) {
                track.seen(now);
                found.add(id);
            } else if (track != null && Wiring.stateOf(port) != State.UNKNOWN) {
                track.rewire(Wiring.of(topology, port, track.wiring()), events);
                track.seen(now);
                found.add(id);
            } else if (track == null && (port.isUp() || port.node().isSwitch()) && isWatched(port)) {
                track = new Track(Wiring.of(topology, port, null), now);
                sorted.put(id, track);
                events.add(new MonitorEvent.StateChanged(
                        track.wiring().port(), track.wiring().state()));
                found.add(id);
            }
            if (track != null && track.isWitness() && chosen.test(port)) {
                track.choose();
            }
        }
        sorted.values()
                .removeIf(track -> !found.contains(track.id())
                        && !cabling.of(track.id()).needsCable()
                        && ((now - track.seenAt() > RETENTION_NANOS && !isStillMissed(track, found))
                                || Cabling.hasAnotherId(track.id(), topology)));
        sorted.forEach((id, track) -> {
            if (!found.contains(id)) {
                track.rewire(track.wiring().missingFrom(topology), events);
            }
            track.expect(cabling.of(id));
        });
        index(ambiguous);
    }

    /**
     * Whether a port that is out of reach stands for a lost switch or a dead cable, and no other port has taken its
     * place. To forget it would end an alert while the fault lasts.
     */
    private static boolean isStillMissed(Track track, Set<PortId> found) {
        Track far = track.far();
        return (track.wiring().onSwitch() || track.speaksForCable())
                && far != null
                && found.contains(far.id())
                && far.wiring().leadsTo(track.id());
    }

    private boolean isWatched(Port port) {
        return chosen.test(port) || port.peer().filter(chosen).isPresent();
    }

    /** Both ends of an expected cable are watched, whether or not a discovery has ever found them. */
    private void addSavedPorts(Cabling cabling, Topology saved, long now) {
        cabling.savedPorts().forEach((id, port) -> {
            if (isWatched(port)) {
                Track track = sorted.computeIfAbsent(
                        id,
                        _ -> new Track(
                                Wiring.expected(saved, port, id, cabling.of(id).peer()), now));
                if (chosen.test(port)) {
                    track.choose();
                }
            }
        });
    }

    /** How many ways the latest discovery is not as expected; empty if nothing is expected. */
    OptionalInt deviations() {
        return deviations;
    }

    /** The ports that samples show, followed by the witnesses. */
    List<Track> tracks() {
        return tracks;
    }

    /** The position of each port in {@link #tracks}. Samples share it, so it is replaced and never changed. */
    Map<PortId, Integer> rows() {
        return rows;
    }

    @Nullable
    Track find(PortId id) {
        Integer row = rows.get(id);
        return row == null ? null : tracks.get(row);
    }

    /** The watched ports of one node. */
    Collection<Track> tracksOf(Guid node) {
        return sorted.subMap(new PortId(node, 0), true, new PortId(node, HIGHEST_PORT), true)
                .values();
    }

    /** The wiring of any port of a watched node, for what they all share. */
    Wiring wiringOf(Guid node) {
        return tracksOf(node).iterator().next().wiring();
    }

    /** Begins a sweep. Until a port is read, its later reading is its earlier one. */
    Steps beginSweep() {
        tracks.forEach(Track::beginSweep);
        Steps steps = new Steps(readings, readings.copy());
        readings = steps.later();
        return steps;
    }

    /** The ports that can be read. */
    List<CounterPoll.Row> pollRows() {
        return pollRows;
    }

    /** The track of one of the {@link #pollRows}. */
    Track polled(int row) {
        return polled.get(row);
    }

    /** Whether a port that may be up cannot be read, since it has no LID. */
    boolean lacksLids() {
        return lacksLids;
    }

    private void index(Set<Guid> ambiguous) {
        tracks = sorted.values().stream()
                .sorted(Comparator.comparing(Track::isWitness))
                .toList();
        Map<PortId, Integer> positions = HashMap.newHashMap(tracks.size());
        List<Track> readable = new ArrayList<>();
        lacksLids = false;
        ReadingTable moved = new ReadingTable(tracks.size());
        for (Track track : tracks) {
            Wiring wiring = track.wiring();
            Endpoint peer = wiring.peer();
            track.moveTo(positions.size(), readings, moved, peer == null ? null : sorted.get(peer.id()));
            positions.put(track.id(), track.row());
            if (!track.isWanted()) {
                continue;
            }
            if (ambiguous.contains(wiring.port().id().node())) {
                track.fail(wiring.agent()
                        .unreachable("another device has the same GUID", "Run a health check to find it"));
            } else if (wiring.lid().isUnicast()) {
                readable.add(track);
            } else {
                lacksLids |= wiring.state() != State.DOWN;
                track.fail(wiring.agent().withoutLid());
            }
        }
        rows = positions;
        readings = moved;
        polled = readable;
        pollRows = readable.stream()
                .map(track -> new CounterPoll.Row(
                        track.wiring().agent(), track.wiring().port().id().number()))
                .toList();
    }
}
