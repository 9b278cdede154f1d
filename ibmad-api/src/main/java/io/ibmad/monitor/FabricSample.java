package io.ibmad.monitor;

import io.ibmad.failure.IbmadException;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What one sweep of a {@link Monitor} found. Immutable. */
public final class FabricSample {
    /**
     * How the sweeps are going.
     *
     * @param number counts the sweeps from 1, so that a listener can tell how many it has skipped
     * @param time when this sweep began
     * @param duration how long it took
     * @param failure why it read nothing at all, such as the local link being down
     * @param failedSweeps how many sweeps so far had such a failure
     * @param failedDiscoveries how many discoveries have failed so far
     * @param receivesTraps whether the subnet manager is reporting changes to the monitor
     */
    public record Sweep(
            long number,
            Instant time,
            Duration duration,
            Optional<IbmadException> failure,
            long failedSweeps,
            long failedDiscoveries,
            boolean receivesTraps) {}

    private final Sweep sweep;
    private final long endedAt;
    private final Overview overview;
    private final PortSamples ports;
    private final List<MonitorEvent> events;
    private final List<Incident> incidents;

    FabricSample(
            Sweep sweep,
            long endedAt,
            Overview overview,
            PortSamples ports,
            List<MonitorEvent> events,
            List<Incident> incidents) {
        this.sweep = sweep;
        this.endedAt = endedAt;
        this.overview = overview;
        this.ports = ports;
        this.events = List.copyOf(events);
        this.incidents = List.copyOf(incidents);
    }

    /** The sweep itself. */
    public Sweep sweep() {
        return sweep;
    }

    /** The latest discovery. */
    public Topology topology() {
        return overview.topology();
    }

    /** Every port of a switch and every linked port of an end node, by GUID and number. Lost ones stay an hour or more. */
    public List<PortSample> ports() {
        return ports;
    }

    /** One of the {@link #ports}. */
    public Optional<PortSample> port(PortId id) {
        return ports.find(id);
    }

    /** What happened to each port, oldest first. A listener that skipped samples gets their events too, up to 65,536. */
    public List<MonitorEvent> events() {
        return events;
    }

    /** What happened to cables, switches and the subnet manager, each told once. None is skipped, as with the events. */
    public List<Incident> incidents() {
        return incidents;
    }

    @Override
    public String toString() {
        return "FabricSample[" + sweep.time() + ", " + ports.size() + " ports, " + events.size() + " events]";
    }

    long endedAt() {
        return endedAt;
    }

    Overview overview() {
        return overview;
    }

    List<PortSample> views() {
        return ports.views();
    }

    FabricSample withHistory(List<MonitorEvent> allEvents, List<Incident> allIncidents) {
        return new FabricSample(sweep, endedAt, overview, ports, allEvents, allIncidents);
    }
}
