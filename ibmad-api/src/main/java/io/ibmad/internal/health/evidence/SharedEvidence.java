package io.ibmad.internal.health.evidence;

import io.ibmad.Fabric;
import io.ibmad.address.LidRange;
import io.ibmad.address.PKey;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.Outcome;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Growth;
import io.ibmad.health.check.Outage;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.NodePhysics;
import io.ibmad.phy.PortPhysics;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.routing.CreditLoop;
import io.ibmad.routing.RouteAnalysis;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.smp.SmInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Source;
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
    private final Fabric fabric;
    private final Source source;
    private final Topology found;
    private final Scope scope;
    private final int sampleCount;
    private final Duration interval;
    private final Background background;
    private final List<Port> active;
    private final Gatherer gatherer;
    private final PhysicsGatherer physics;
    private final Outages search;
    private final Part<Topology> topology;
    private volatile @Nullable RouteAnalysis routesRead;
    private volatile Optional<String> routeCaveat = Optional.empty();

    /** Sends nothing yet. {@code rediscovery} is for seeing how the fabric has changed when nodes fall silent. */
    public SharedEvidence(
            Fabric fabric,
            Topology found,
            Scope scope,
            Supplier<Topology> rediscovery,
            int sampleCount,
            Duration interval,
            Background background) {
        this.fabric = fabric;
        this.source = fabric.source();
        this.found = found;
        this.scope = scope;
        this.sampleCount = sampleCount;
        this.interval = interval;
        this.background = background;
        active = Topologies.activeEndPorts(found);
        gatherer = new Gatherer(fabric, found, active, scope);
        physics = new PhysicsGatherer(fabric, found, active, scope);
        search = new Outages(fabric, found, rediscovery);
        topology = gatherer.topology(scope.gapsIn(found));
    }

    /** The routes, if any check has had them read. */
    public Optional<RouteAnalysis> routesIfRead() {
        return Optional.ofNullable(routesRead);
    }

    /** What to say beside a count of those routes, if adaptive routing may send packets other ways. */
    public Optional<String> routeCaveat() {
        return routeCaveat;
    }

    private Part<Map<Port, BitErrors>> bitErrors() {
        Map<Port, GeneralInfo> devices =
                background.once("firmware", gatherer::firmware).value();
        return background.once("bitErrors", () -> physics.bitErrors(devices));
    }

    private Part<Samples> samples() {
        if (sampleCount > 1 && source.kind() == Source.Kind.SNAPSHOT) {
            // A snapshot moves to its next sample in no time, so what belongs to the first must have been read.
            bitErrors();
        }
        return background.once(
                "samples", () -> Samples.take(fabric, found, active, scope, sampleCount, interval, search));
    }

    /** The evidence for one check. Whatever is missing from a part that the check asks for is added to the set. */
    public Evidence recordingIn(Set<Unread> unread) {
        return new Evidence() {
            private <T> T read(String name, Supplier<Part<T>> reader) {
                return use(() -> background.once(name, reader));
            }

            private <T> T use(Supplier<Part<T>> reader) {
                topology.unread().ifPresent(unread::add);
                try {
                    Part<T> part = reader.get();
                    part.unread().ifPresent(unread::add);
                    return part.value();
                } catch (IbmadException e) {
                    if (Outcome.Kind.of(e) != Outcome.Kind.NOT_APPLICABLE) {
                        unread.add(Unread.after(e));
                    }
                    throw e;
                }
            }

            @Override
            public boolean isComplete() {
                // The check is about to conclude from an absence, so gaps outside the scope count too.
                if (unread.isEmpty() && !scope.bystanders().isEmpty()) {
                    gatherer.topology(found.gaps()).unread().ifPresent(unread::add);
                }
                return unread.isEmpty();
            }

            @Override
            public Source source() {
                return source;
            }

            @Override
            public Topology topology() {
                return use(() -> topology);
            }

            @Override
            public boolean covers(Port port) {
                return scope.covers().test(port);
            }

            @Override
            public List<Port> activeEndPorts() {
                return use(() -> new Part<>(active, Optional.empty()));
            }

            @Override
            public Map<Port, LidRange> lids() {
                return read("lids", gatherer::lids);
            }

            @Override
            public List<Outage> outages() {
                return read("outages", () -> search.list(SharedEvidence.this::samples));
            }

            @Override
            public Map<Port, PerfCounters> counters() {
                return use(SharedEvidence.this::samples).latestOrThrow();
            }

            @Override
            public Map<Port, PerfCounters> counters(List<Port> ports) {
                return use(() -> gatherer.counters(ports));
            }

            @Override
            public int sampleCount() {
                // A file may hold fewer samples than were asked for.
                return sampleCount < 2 ? sampleCount : samples().value().taken();
            }

            @Override
            public Map<Port, Growth> growth() {
                return use(SharedEvidence.this::samples).growth();
            }

            @Override
            public Map<Port, SmInfo> managers() {
                return read("managers", gatherer::managers);
            }

            @Override
            public Map<Port, Set<PKey>> pKeys() {
                return read("pKeys", gatherer::pKeys);
            }

            @Override
            public Map<Port, Set<PKey>> enforcedPKeys() {
                Map<Port, Set<PKey>> ofEndPorts = pKeys();
                return read("enforcedPKeys", () -> gatherer.enforcedPKeys(ofEndPorts));
            }

            @Override
            public List<McMemberRecord> multicastGroups() {
                return read("groups", () -> new Part<>(gatherer.multicastGroups(), Optional.empty()));
            }

            @Override
            public Map<Port, GeneralInfo> firmware() {
                return read("firmware", gatherer::firmware);
            }

            @Override
            public Map<Port, BitErrors> bitErrors() {
                firmware();
                return use(SharedEvidence.this::bitErrors);
            }

            @Override
            public Map<Port, BitErrors> recentBitErrors() {
                Map<Port, BitErrors> first = bitErrors();
                // Asking for the growth waits for the last sample.
                return growth().isEmpty() ? Map.of() : read("recentBitErrors", () -> physics.since(first));
            }

            @Override
            public Map<Port, PortRsFecCounters> rsFecCounters() {
                Set<Port> covered = bitErrors().keySet();
                return read("rsFecCounters", () -> physics.rsFecCounters(covered));
            }

            @Override
            public Map<Port, PortPhysics> physics(List<Port> ports) {
                return use(() -> physics.ports(ports));
            }

            @Override
            public Map<Port, NodePhysics> nodePhysics() {
                Map<Port, GeneralInfo> devices = firmware();
                return read("nodePhysics", () -> physics.nodes(devices));
            }

            @Override
            public RouteAnalysis routes() {
                RouteAnalysis routes = read("routes", gatherer::routes);
                routeCaveat = read(
                                "adaptive routing", () -> new Part<>(routes.adaptiveRouting(fabric), Optional.empty()))
                        .caveat();
                routesRead = routes;
                return routes;
            }

            @Override
            public List<CreditLoop> creditLoops() {
                RouteAnalysis routes = routes();
                return read("creditLoops", () -> gatherer.creditLoops(routes));
            }
        };
    }
}
