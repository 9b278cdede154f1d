package io.ibmad.monitor;

import io.ibmad.failure.NotFoundException;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
    private List<Agent> agents = List.of();
    private boolean lacksLids;

    Roster(Predicate<Port> chosen) {
        this.chosen = chosen;
    }

    void adopt(Topology topology, long now, List<MonitorEvent> events) {
        Set<PortId> found = new HashSet<>();
        for (Port port : topology.ports()) {
            PortId id = port.id();
            Track track = sorted.get(id);
            if (track != null && Wiring.stateOf(port) != State.UNKNOWN) {
                track.rewire(Wiring.of(port, track.wiring()), events);
                track.seen(now);
                found.add(id);
            } else if (track == null && (port.isUp() || port.node().isSwitch()) && chosen.test(port)) {
                Wiring wiring = Wiring.of(port, null);
                sorted.put(id, new Track(wiring, now));
                events.add(new MonitorEvent.StateChanged(wiring.port(), wiring.state()));
                found.add(id);
            }
        }
        sorted.entrySet()
                .removeIf(entry -> !found.contains(entry.getKey())
                        && now - entry.getValue().seenAt() > RETENTION_NANOS);
        sorted.forEach((id, track) -> {
            if (!found.contains(id)) {
                track.rewire(track.wiring().missingFrom(topology), events);
            }
        });
        index();
    }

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

    /** Whom to ask for the ports that can be read. */
    List<Agent> agents() {
        return agents;
    }

    /** Whether a port that is up cannot be read, since it has no LID. */
    boolean lacksLids() {
        return lacksLids;
    }

    private void index() {
        tracks = List.copyOf(sorted.values());
        Map<PortId, Integer> positions = HashMap.newHashMap(tracks.size());
        Map<Agent, List<PortId>> ports = new LinkedHashMap<>();
        lacksLids = false;
        for (Track track : tracks) {
            Wiring wiring = track.wiring();
            positions.put(wiring.port().id(), positions.size());
            if (track.isWanted() && wiring.lid().isUnicast()) {
                ports.computeIfAbsent(new Agent(wiring.endPort(), wiring.lid(), List.of()), _ -> new ArrayList<>())
                        .add(wiring.port().id());
            } else if (track.isWanted()) {
                lacksLids |= wiring.state() == State.UP;
                track.fail(new NotFoundException(
                        "read the counters of",
                        wiring.port().toString(),
                        "it has no LID",
                        "Check that a subnet manager is running"));
            }
        }
        rows = positions;
        agents = ports.entrySet().stream()
                .map(entry -> new Agent(entry.getKey().id(), entry.getKey().lid(), List.copyOf(entry.getValue())))
                .toList();
    }
}
