package io.ibmad.health;

import io.ibmad.Fabric;
import io.ibmad.address.PKey;
import io.ibmad.failure.Outcome;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Growth;
import io.ibmad.internal.health.Samples;
import io.ibmad.internal.health.Survey;
import io.ibmad.pma.PerfCounters;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.smp.SmInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads each part from the fabric when it is first asked for. */
final class LazyEvidence implements Evidence {
    private final Fabric fabric;
    private final Topology topology;
    private final int sampleCount;
    private final Once<List<Port>> activePorts;
    private final Once<Samples> samples;
    private final Once<Map<Port, Outcome<SmInfo>>> managers;
    private final Once<Map<Port, Outcome<Set<PKey>>>> pKeys;
    private final Once<Map<Port, Outcome<GeneralInfo>>> firmware;
    private final Once<RouteAnalysis> routes;

    LazyEvidence(Fabric fabric, Topology topology, int sampleCount, Duration interval) {
        this.fabric = fabric;
        this.topology = topology;
        this.sampleCount = sampleCount;
        Survey survey = new Survey(fabric, topology);
        activePorts = new Once<>(survey::activeEndPorts);
        samples = new Once<>(() -> new Samples(fabric, topology, activeEndPorts(), sampleCount, interval));
        managers = new Once<>(survey::managers);
        pKeys = new Once<>(() -> survey.pKeys(activeEndPorts()));
        firmware = new Once<>(() -> survey.firmware(activeEndPorts()));
        routes = new Once<>(() -> survey.routes(activeEndPorts()));
    }

    @Override
    public Fabric fabric() {
        return fabric;
    }

    @Override
    public Topology topology() {
        return topology;
    }

    @Override
    public List<Port> activeEndPorts() {
        return activePorts.get();
    }

    @Override
    public Map<Port, Outcome<PerfCounters>> counters() {
        return samples.get().latest();
    }

    @Override
    public int sampleCount() {
        return sampleCount;
    }

    @Override
    public Map<Port, Growth> growth() {
        return samples.get().growth();
    }

    @Override
    public Map<Port, Outcome<SmInfo>> managers() {
        return managers.get();
    }

    @Override
    public Map<Port, Outcome<Set<PKey>>> pKeys() {
        return pKeys.get();
    }

    @Override
    public Map<Port, Outcome<GeneralInfo>> firmware() {
        return firmware.get();
    }

    @Override
    public RouteAnalysis routes() {
        return routes.get();
    }

    /** A value that the first caller works out while the others wait. */
    private static final class Once<T> {
        private final Supplier<T> source;
        private @Nullable T value;

        Once(Supplier<T> source) {
            this.source = source;
        }

        synchronized T get() {
            if (value == null) {
                value = source.get();
            }
            return value;
        }
    }
}
