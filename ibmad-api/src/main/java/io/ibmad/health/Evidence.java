package io.ibmad.health;

import io.ibmad.Fabric;
import io.ibmad.address.PKey;
import io.ibmad.failure.Outcome;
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

/**
 * What the checks of one run look at. Each part is read from the fabric once, in bulk, when a check first asks for it,
 * so nothing is read that no check needs. All collections are immutable and in the topology's order.
 */
public final class Evidence {
    private final Fabric fabric;
    private final Topology topology;
    private final int sampleCount;
    private final Once<List<Port>> activePorts;
    private final Once<Samples> samples;
    private final Once<Map<Port, Outcome<SmInfo>>> managers;
    private final Once<Map<Port, Outcome<Set<PKey>>>> pKeys;
    private final Once<Map<Port, Outcome<GeneralInfo>>> firmware;
    private final Once<RouteAnalysis> routes;

    Evidence(Fabric fabric, Topology topology, int sampleCount, Duration interval) {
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

    /** The fabric, for whatever else a check wants to ask. */
    public Fabric fabric() {
        return fabric;
    }

    /** The discovered nodes, ports and cables, with their NodeInfo and PortInfo. */
    public Topology topology() {
        return topology;
    }

    /** The end ports that Active links join to the local port. Only they can be asked anything by LID. */
    public List<Port> activeEndPorts() {
        return activePorts.get();
    }

    /** The latest counters of each physical port that is up, and whose node is active there and has a LID to itself. */
    public Map<Port, Outcome<PerfCounters>> counters() {
        return samples.get().latest();
    }

    /** How often the counters are sampled. */
    public int sampleCount() {
        return sampleCount;
    }

    /** The growth of each port that was read in two samples at least, down ports of switches too. */
    public Map<Port, Growth> growth() {
        return samples.get().growth();
    }

    /** The SMInfo of each port that claims to have a subnet manager. */
    public Map<Port, Outcome<SmInfo>> managers() {
        return managers.get();
    }

    /** The valid P_Keys of each active end port, SHARP aggregation nodes apart. */
    public Map<Port, Outcome<Set<PKey>>> pKeys() {
        return pKeys.get();
    }

    /** The GeneralInfo of each active Mellanox (NVIDIA) node, under one of its end ports. */
    public Map<Port, Outcome<GeneralInfo>> firmware() {
        return firmware.get();
    }

    /** The routes between the active hosts. This reads every switch's forwarding table. */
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
