package io.ibmad.internal.health;

import io.ibmad.Fabric;
import io.ibmad.address.LidRange;
import io.ibmad.address.PKey;
import io.ibmad.failure.IbmadException;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Growth;
import io.ibmad.health.check.Outage;
import io.ibmad.pma.PerfCounters;
import io.ibmad.routing.CreditLoop;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.smp.SmInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The evidence of one run. Each part is read when a check first asks, and its value or failure is kept for the rest. */
public final class SharedEvidence {
    private final int sampleCount;
    private final Part<Topology> topology;
    private final List<Port> activeEndPorts;
    private final Supplier<Part<Samples>> samples;
    private final Supplier<Part<List<Outage>>> outages;
    private final Supplier<Part<Map<Port, LidRange>>> lids;
    private final Supplier<Part<Map<Port, SmInfo>>> managers;
    private final Supplier<Part<Map<Port, Set<PKey>>>> pKeys;
    private final Supplier<Part<Map<Port, Set<PKey>>>> enforcedPKeys;
    private final Supplier<Part<List<McMemberRecord>>> groups;
    private final Supplier<Part<Map<Port, GeneralInfo>>> firmware;
    private final Supplier<Part<RouteAnalysis>> routes;
    private final Supplier<Part<List<CreditLoop>>> creditLoops;
    private volatile @Nullable RouteAnalysis routesRead;

    /** Sends nothing yet. */
    public SharedEvidence(Fabric fabric, Topology found, int sampleCount, Duration interval, Background background) {
        this.sampleCount = sampleCount;
        activeEndPorts = Ports.activeEndPorts(found);
        Gatherer gatherer = new Gatherer(fabric, found, activeEndPorts);
        Outages search = new Outages(fabric, found);
        topology = gatherer.topology();
        samples = background.onDemand(() -> Samples.take(fabric, found, activeEndPorts, sampleCount, interval, search));
        outages = background.onDemand(() -> search.list(samples));
        lids = background.onDemand(gatherer::lids);
        managers = background.onDemand(gatherer::managers);
        pKeys = background.onDemand(gatherer::pKeys);
        enforcedPKeys =
                background.onDemand(() -> gatherer.enforcedPKeys(pKeys.get().value()));
        groups = background.onDemand(() -> new Part<>(gatherer.multicastGroups(), Optional.empty()));
        firmware = background.onDemand(gatherer::firmware);
        routes = background.onDemand(gatherer::routes);
        creditLoops =
                background.onDemand(() -> gatherer.creditLoops(routes.get().value()));
    }

    /** The routes, if any check has had them read. */
    public Optional<RouteAnalysis> routesIfRead() {
        return Optional.ofNullable(routesRead);
    }

    /** The evidence for one check. Whatever is missing from a part that the check asks for is added to the set. */
    public Evidence recordingIn(Set<Unread> unread) {
        return new Evidence() {
            private <T> T use(Supplier<Part<T>> source) {
                topology.unread().ifPresent(unread::add);
                try {
                    Part<T> part = source.get();
                    part.unread().ifPresent(unread::add);
                    return part.value();
                } catch (IbmadException e) {
                    unread.add(Unread.after(e));
                    throw e;
                }
            }

            @Override
            public boolean isComplete() {
                return unread.isEmpty();
            }

            @Override
            public Topology topology() {
                return use(() -> topology);
            }

            @Override
            public List<Port> activeEndPorts() {
                return use(() -> new Part<>(activeEndPorts, Optional.empty()));
            }

            @Override
            public Map<Port, LidRange> lids() {
                return use(lids);
            }

            @Override
            public List<Outage> outages() {
                return use(outages);
            }

            @Override
            public Map<Port, PerfCounters> counters() {
                return use(samples).latest();
            }

            @Override
            public int sampleCount() {
                return sampleCount;
            }

            @Override
            public Map<Port, Growth> growth() {
                return use(samples).growth();
            }

            @Override
            public Map<Port, SmInfo> managers() {
                return use(managers);
            }

            @Override
            public Map<Port, Set<PKey>> pKeys() {
                return use(pKeys);
            }

            @Override
            public Map<Port, Set<PKey>> enforcedPKeys() {
                return use(enforcedPKeys);
            }

            @Override
            public List<McMemberRecord> multicastGroups() {
                return use(groups);
            }

            @Override
            public Map<Port, GeneralInfo> firmware() {
                return use(firmware);
            }

            @Override
            public RouteAnalysis routes() {
                RouteAnalysis read = use(routes);
                routesRead = read;
                return read;
            }

            @Override
            public List<CreditLoop> creditLoops() {
                return use(creditLoops);
            }
        };
    }
}
