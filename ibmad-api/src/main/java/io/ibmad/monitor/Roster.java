package io.ibmad.monitor;

import io.ibmad.address.Guid;
import io.ibmad.internal.survey.CounterPoll;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The ports that are watched, carried from each discovery to the next by GUID and number. */
final class Roster {
    /** How long a port that is out of reach stays visible. */
    private static final long RETENTION_NANOS = Duration.ofHours(1).toNanos();

    private final Predicate<Port> chosen;
    private final Map<PortId, Track> sorted = new TreeMap<>();
    private List<Track> tracks = List.of();
    private Map<PortId, Integer> rows = Map.of();
    private List<Track> polled = List.of();
    private List<CounterPoll.Row> pollRows = List.of();
    private boolean lacksLids;

    Roster(Predicate<Port> chosen) {
        this.chosen = chosen;
    }

    void adopt(Topology topology, long now, List<MonitorEvent> events) {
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
            } else if (track == null && (port.isUp() || port.node().isSwitch())) {
                boolean isChosen = chosen.test(port);
                if (isChosen || port.peer().filter(chosen).isPresent()) {
                    Wiring wiring = Wiring.of(topology, port, null);
                    sorted.put(id, new Track(wiring, !isChosen, now));
                    events.add(new MonitorEvent.StateChanged(wiring.port(), wiring.state()));
                    found.add(id);
                }
            }
        }
        sorted.entrySet()
                .removeIf(entry -> !found.contains(entry.getKey())
                        && (now - entry.getValue().seenAt() > RETENTION_NANOS
                                || hasAnotherId(entry.getKey(), topology)));
        sorted.forEach((id, track) -> {
            if (!found.contains(id)) {
                track.rewire(track.wiring().missingFrom(topology), events);
            }
        });
        index(ambiguous);
    }

    /** A ports report has no node GUIDs, so its ports go by their own GUIDs until a discovery tells their nodes'. */
    private static boolean hasAnotherId(PortId id, Topology topology) {
        return topology.node(id.node()).isEmpty() && topology.port(id.node()).isPresent();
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
        for (Track track : tracks) {
            Wiring wiring = track.wiring();
            positions.put(wiring.port().id(), positions.size());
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
        polled = readable;
        pollRows = readable.stream()
                .map(track -> new CounterPoll.Row(
                        track.wiring().agent(), track.wiring().port().id().number()))
                .toList();
    }
}
