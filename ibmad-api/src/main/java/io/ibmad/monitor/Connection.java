package io.ibmad.monitor;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.inspection.Inspection;
import io.ibmad.internal.inspection.Inspector;
import io.ibmad.internal.survey.CounterPoll;
import io.ibmad.internal.survey.Probes;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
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
    final BackgroundTask<Optional<List<Endpoint>>> masters;
    final BackgroundTask<Set<Guid>> silences;
    final BackgroundTask<Map<PortId, Inspection>> inspections;
    private final Options options;
    private @Nullable Inspector inspector;

    Connection(Fabric fabric, Options options) {
        this.fabric = fabric;
        this.options = options;
        source = fabric.source();
        poll = new CounterPoll(Surveyor.of(fabric), options.interval());
        rediscovery = new Rediscovery(fabric, options.names(), options.rediscoveryPeriod(), options.traps());
        masters = new BackgroundTask<>(fabric.clock(), "A look for the subnet manager");
        silences = new BackgroundTask<>(fabric.clock(), "A check of silent switches");
        inspections = new BackgroundTask<>(fabric.clock(), "An inspection");
    }

    /** Notes that the next inspection has another topology. */
    void forgetDevices() {
        inspector = null;
    }

    /** Starts the background work that is due after this sample. {@code unsettled} is a fault that lasts. */
    void startTasks(FabricSample sample, boolean unsettled, MasterWatch master, Map<Guid, Lid> switchesInDoubt) {
        Topology topology = sample.topology();
        rediscovery.startIfDue(unsettled);
        if (masters.hasPaused(PAUSE_NANOS)) {
            masters.start(master.search(fabric, topology));
        }
        if (silences.hasPaused(PAUSE_NANOS) && !switchesInDoubt.isEmpty()) {
            silences.start(() -> MissingSwitches.findSilent(new Probes(Surveyor.of(fabric)), switchesInDoubt));
        }
        boolean details = options.groups().contains(Metrics.Group.DETAILS);
        boolean physics = options.groups().contains(Metrics.Group.PHYSICS);
        if ((details || physics)
                && sample.sweep().failure().isEmpty()
                && inspections.isDue(options.inspectionPeriod().toNanos())) {
            Inspector current =
                    inspector == null ? new Inspector(fabric.survey(topology), details, physics) : inspector;
            inspector = current;
            inspections.start(() -> inspect(current, sample));
        }
    }

    private static Map<PortId, Inspection> inspect(Inspector inspector, FabricSample sample) {
        Map<PortId, Inspection> earlier = HashMap.newHashMap(sample.ports().size());
        List<Inspector.Subject> subjects = new ArrayList<>();
        for (PortSample each : sample.views()) {
            earlier.put(each.port().id(), each.status().inspection());
            sample.topology()
                    .port(each.port().id())
                    .filter(_ -> each.hasCounters())
                    .ifPresent(port -> subjects.add(new Inspector.Subject(port, each::hasCounted)));
        }
        return inspector.inspect(earlier, subjects);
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
