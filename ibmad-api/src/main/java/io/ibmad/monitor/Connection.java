package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.survey.CounterPoll;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All of a monitor that is tied to one open fabric, and so is made anew when the local port is reopened. */
final class Connection implements AutoCloseable {
    /** The least time between two searches for the master, and between two checks of silent switches. */
    private static final long PAUSE_NANOS = Duration.ofSeconds(5).toNanos();

    final Fabric fabric;
    final Source source;
    final CounterPoll poll;
    final Rediscovery rediscovery;
    final Errand<Optional<List<Endpoint>>> masters;
    final Errand<Set<Guid>> silences;
    final Errand<Map<PortId, Inspection>> inspections;
    private final Options options;
    private @Nullable Inspector inspector;

    Connection(Fabric fabric, Options options) {
        this.fabric = fabric;
        this.options = options;
        source = fabric.source();
        poll = new CounterPoll(Surveyor.of(fabric), options.interval());
        rediscovery = new Rediscovery(fabric, options.names(), options.rediscoveryPeriod(), options.traps());
        masters = new Errand<>(fabric.clock(), "A look for the subnet manager");
        silences = new Errand<>(fabric.clock(), "A check of silent switches");
        inspections = new Errand<>(fabric.clock(), "An inspection");
    }

    /** Notes that the next inspection has another topology. */
    void forgetDevices() {
        inspector = null;
    }

    /** Starts the background work that is due after this sample. {@code unsettled} is a fault that lasts. */
    void startErrands(FabricSample sample, boolean unsettled, Masters master, Map<Guid, Lid> unheard) {
        Topology topology = sample.topology();
        rediscovery.startIfDue(unsettled);
        if (masters.hasPaused(PAUSE_NANOS)) {
            masters.start(master.search(fabric, topology));
        }
        if (silences.hasPaused(PAUSE_NANOS) && !unheard.isEmpty()) {
            silences.start(() -> Silence.ofSwitches(Surveyor.of(fabric).engine(), unheard));
        }
        Set<Metrics.Group> groups = options.groups();
        if ((groups.contains(Metrics.Group.DETAILS) || groups.contains(Metrics.Group.PHYSICS))
                && sample.sweep().failure().isEmpty()
                && inspections.isDue(options.inspectionPeriod().toNanos())) {
            Inspector current = inspector == null ? new Inspector(fabric.survey(topology), groups) : inspector;
            inspector = current;
            inspections.start(() -> current.inspect(sample));
        }
    }

    /** Stops all work, and leaves the fabric open. */
    @Override
    public void close() {
        poll.close();
        masters.close();
        silences.close();
        inspections.close();
        rediscovery.close();
    }
}
