package io.ibmad.health;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.TransportException;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Thresholds;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.discovery.Discovery;
import io.ibmad.internal.health.counters.ErrorCheck;
import io.ibmad.internal.health.counters.GrowthCheck;
import io.ibmad.internal.health.counters.HostsCheck;
import io.ibmad.internal.health.counters.TrafficCheck;
import io.ibmad.internal.health.devices.ChassisCheck;
import io.ibmad.internal.health.devices.FirmwareCheck;
import io.ibmad.internal.health.devices.PhyCheck;
import io.ibmad.internal.health.evidence.Background;
import io.ibmad.internal.health.evidence.Baseline;
import io.ibmad.internal.health.evidence.ChosenHosts;
import io.ibmad.internal.health.evidence.Scope;
import io.ibmad.internal.health.evidence.SharedEvidence;
import io.ibmad.internal.health.evidence.Unread;
import io.ibmad.internal.health.links.CablingCheck;
import io.ibmad.internal.health.links.LinkCheck;
import io.ibmad.internal.health.links.NodeCheck;
import io.ibmad.internal.health.pattern.PatternCheck;
import io.ibmad.internal.health.subnet.GuidCheck;
import io.ibmad.internal.health.subnet.IpoibCheck;
import io.ibmad.internal.health.subnet.LidCheck;
import io.ibmad.internal.health.subnet.ManagerCheck;
import io.ibmad.internal.health.subnet.PartitionCheck;
import io.ibmad.internal.health.subnet.RouteCheck;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.BerLimits;
import io.ibmad.phy.FecMode;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.text.Text;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.topology.plan.SavedTopology;
import io.ibmad.transport.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a fabric. It only reads, and resets no counter.
 *
 * {@snippet :
 * HealthReport report = new Health(fabric).samples(3, Duration.ofSeconds(10)).run();
 * report.findings().forEach(System.out::println);
 * }
 *
 * <p>Like a builder, it is set up by one thread. It can then run any number of times.
 */
public final class Health {
    /** The most samples of one run. */
    public static final int MAX_SAMPLES = 100_000;

    /** What these checks find may lie where a cable or a route is missing, so it is kept wherever it lies. */
    private static final Set<String> NOT_NARROWED = Set.of("managers", "routes", "cabling", PatternCheck.NAME);

    /** The checks that need no more than one cable. */
    private static final Set<String> LOCAL = Set.of("nodes", "links", "errors", "growth", "traffic");

    private final Fabric fabric;
    private final List<Check> added = new ArrayList<>();
    private final Set<String> only = new LinkedHashSet<>();
    private final Set<String> skipped = new LinkedHashSet<>();
    private Thresholds thresholds = Thresholds.DEFAULT;
    private long waitTicksPerSecond = 10_000_000;
    private int samples = 1;
    private Duration interval = Duration.ZERO;
    private BiFunction<LinkSpeed, FecMode, BerLimits> berLimits = BerLimits::of;
    private boolean phy;
    private boolean routes;
    private List<String> hosts = List.of();
    private @Nullable Expectation expected;
    private Baseline baseline = Baseline.NONE;

    /** Prepares the usual checks, over one sample of the counters. */
    public Health(Fabric fabric) {
        this.fabric = requireNonNull(fabric);
    }

    /** Replaces {@link Thresholds#DEFAULT}. */
    public Health thresholds(Thresholds value) {
        thresholds = requireNonNull(value);
        return this;
    }

    /**
     * Has the checks {@code errors} and {@code phy} judge what was counted since a snapshot, so that older errors are no findings.
     *
     * @throws IllegalArgumentException if the snapshot has no counters, or is later than the fabric
     */
    public Health since(Snapshot earlier) {
        if (earlier.source()
                .time()
                .flatMap(then -> fabric.source().time().filter(then::isAfter))
                .isPresent()) {
            throw new IllegalArgumentException(
                    earlier.source().name() + " is later than what is checked: " + fabric.source());
        }
        baseline = Baseline.of(earlier);
        return this;
    }

    /** Samples the counters this often. Two or more show growing errors, flaps, congestion and frozen counters. */
    public Health samples(int howMany, Duration apart) {
        if (!apart.isPositive() || apart.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("the interval must be above zero and at most a day, not " + apart);
        }
        samples = Numbers.checkRange("number of samples", howMany, 1, MAX_SAMPLES);
        interval = apart;
        return this;
    }

    /** How fast PortXmitWait may grow. A tick's length depends on the device; the default is ten million a second. */
    public Health congestionAbove(long ticksPerSecond) {
        if (ticksPerSecond < 0) {
            throw new IllegalArgumentException("the rate of PortXmitWait cannot be negative: " + ticksPerSecond);
        }
        waitTicksPerSecond = ticksPerSecond;
        return this;
    }

    /** Replaces {@link BerLimits#of}, which gives a link's limits by its speed and error correction. */
    public Health berLimits(BiFunction<LinkSpeed, FecMode, BerLimits> limits) {
        berLimits = requireNonNull(limits);
        return this;
    }

    /** Has the check {@code phy} read every link's modules, not only those of suspects, and adds the check {@code chassis}. */
    public Health phy() {
        phy = true;
        return this;
    }

    /** Adds the check {@code routes}, and has each bad cable's finding say which host pairs cross it. */
    public Health routes() {
        routes = true;
        return this;
    }

    /** Adds the check {@code cabling}, which compares the fabric with a saved topology. */
    public Health expecting(Topology saved) {
        return expecting(new SavedTopology(requireNonNull(saved)));
    }

    /** Adds the check {@code cabling}, which compares the fabric with a {@link io.ibmad.topology.plan.Plan}. */
    public Health expecting(Expectation expectation) {
        expected = requireNonNull(expectation);
        return this;
    }

    /**
     * Narrows the run to these hosts and the links that traffic among them can
     * take. It adds the check {@code hosts}, which with samples ranks those links.
     */
    public Health hosts(Collection<String> names) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException("the list of hosts is empty");
        }
        hosts = names.stream().distinct().toList();
        return this;
    }

    /** Adds a check of your own. Its name must be new. */
    public Health add(Check check) {
        added.add(requireNonNull(check));
        return this;
    }

    /** Runs only the checks with these names. An unknown name fails the run before anything is sent. */
    public Health only(String... names) {
        only.addAll(List.of(names));
        return this;
    }

    /** Leaves out the checks with these names. */
    public Health skip(String... names) {
        skipped.addAll(List.of(names));
        return this;
    }

    /** Discovers the fabric and checks it. */
    public HealthReport run() {
        return run(fabric::discover);
    }

    /**
     * Checks the fabric that {@code discovery} describes: {@link Fabric#discover} with an observer or with names applied,
     * or a saved topology. A check that needs what the topology lacks is reported as incomplete.
     */
    public HealthReport run(Supplier<Topology> discovery) {
        ChosenHosts ofHosts = hosts.isEmpty() ? null : new ChosenHosts(hosts);
        List<Check> checks = chosen(allChecks(ofHosts));
        return run(
                checks,
                discovery,
                fabric::discover,
                topology -> ofHosts == null ? Scope.ALL : ofHosts.findScope(fabric, topology));
    }

    /** Checks the local port and its cable alone. Registers take too long for that, unless they were asked for. */
    HealthReport runLocal() {
        if (routes || expected != null || !hosts.isEmpty()) {
            throw new IllegalArgumentException("a local check sees one cable, so no routes, cabling or other hosts");
        }
        List<Check> checks = allChecks(null).stream()
                .filter(check -> LOCAL.contains(check.name())
                        || added.contains(check)
                        || ((phy || only.contains(check.name()))
                                && (check instanceof PhyCheck || check instanceof ChassisCheck)))
                .toList();
        Supplier<Topology> firstCable = new Discovery(Surveyor.of(fabric).engine())::firstCable;
        return run(chosen(checks), firstCable, firstCable, Scope::firstCable);
    }

    private HealthReport run(
            List<Check> checks,
            Supplier<Topology> discovery,
            Supplier<Topology> rediscovery,
            Function<Topology, Scope> scopeOf) {
        Source source = fabric.source();
        Instant start = fabric.clock().instant();
        Topology topology = settled(discovery);
        Scope scope = scopeOf.apply(topology);
        try (Background background = new Background(fabric)) {
            SharedEvidence evidence =
                    new SharedEvidence(fabric, topology, scope, rediscovery, samples, interval, background);
            // SMPs and other MADs have windows of their own, so checks that wait for different evidence overlap.
            List<Supplier<RecordedVerdict>> running = checks.stream()
                    .map(check -> background.start(() -> verdictOf(check, evidence, scope)))
                    .toList();
            List<RecordedVerdict> verdicts = running.stream().map(Supplier::get).toList();
            Map<String, Set<Unread>> unread = new LinkedHashMap<>();
            verdicts.forEach(verdict -> unread.put(verdict.name, verdict.unread));
            List<Finding> found = verdicts.stream()
                    .flatMap(verdict -> verdict.findings.stream())
                    .toList();
            List<Finding> findings = Causes.of(
                    Stream.concat(Unread.notes(unread, found), found.stream()).toList());
            return new HealthReport(
                    source,
                    start,
                    topology,
                    evidence.routesIfRead()
                            .map(read -> RouteCheck.withPairsCrossing(findings, read, evidence.routeCaveat()))
                            .orElse(findings),
                    verdicts.stream().map(RecordedVerdict::toStage).toList());
        }
    }

    /** A link that changes during discovery can look like a duplicate GUID, but a real one is there the next time too. */
    private static Topology settled(Supplier<Topology> discovery) {
        Topology topology = discovery.get();
        return topology.gaps().stream().anyMatch(Gap.DuplicateGuid.class::isInstance) ? discovery.get() : topology;
    }

    private List<Check> allChecks(@Nullable ChosenHosts ofHosts) {
        List<Check> checks = new ArrayList<>(List.of(
                new ManagerCheck(),
                new NodeCheck(),
                new GuidCheck(),
                new LidCheck(),
                new LinkCheck(),
                new ErrorCheck(thresholds, baseline),
                new GrowthCheck(),
                new TrafficCheck(waitTicksPerSecond),
                new PhyCheck(berLimits, thresholds, baseline, phy),
                new PartitionCheck(),
                new IpoibCheck(),
                new PatternCheck(only.contains(PatternCheck.NAME) ? null : expected, isChosen(PhyCheck.NAME)),
                new FirmwareCheck()));
        if (phy || only.contains(ChassisCheck.NAME)) {
            checks.add(new ChassisCheck());
        }
        if (routes || only.contains(RouteCheck.NAME)) {
            checks.add(new RouteCheck());
        }
        if (expected != null) {
            checks.add(new CablingCheck(expected));
        }
        if (ofHosts != null) {
            checks.addFirst(new HostsCheck(ofHosts));
        }
        checks.addAll(added);
        return checks;
    }

    /** The check of chosen hosts stays unless it is skipped, or else a misspelt host would pass for a healthy one. */
    private List<Check> chosen(List<Check> available) {
        List<Check> checks = new ArrayList<>(available);
        List<String> names = checks.stream().map(Check::name).toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw new IllegalArgumentException("two checks have the same name: " + names);
        }
        for (String name : Stream.concat(only.stream(), skipped.stream()).toList()) {
            if (!names.contains(name)) {
                throw new IllegalArgumentException(
                        "no check is named '" + Text.excerpt(name) + "'; choose from " + String.join(", ", names));
            }
        }
        checks.removeIf(
                check -> check instanceof HostsCheck ? skipped.contains(check.name()) : !isChosen(check.name()));
        if (checks.isEmpty()) {
            throw new IllegalArgumentException("no check is left to run");
        }
        return checks;
    }

    private boolean isChosen(String name) {
        return !skipped.contains(name) && (only.isEmpty() || only.contains(name));
    }

    private static RecordedVerdict verdictOf(Check check, SharedEvidence evidence, Scope scope) {
        RecordedVerdict verdict =
                new RecordedVerdict(check.name(), NOT_NARROWED.contains(check.name()) ? Scope.ALL : scope);
        try {
            check.run(evidence.recordingIn(verdict.unread), verdict);
        } catch (FabricClosedException | CallInterruptedException | TransportException e) {
            throw e;
        } catch (IbmadException e) {
            verdict.failed(e);
        }
        return verdict;
    }
}
