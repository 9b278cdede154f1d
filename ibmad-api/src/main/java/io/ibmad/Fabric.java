package io.ibmad;

import static java.util.Objects.requireNonNull;

import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.address.PortAddress;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.discovery.Discovery;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.pma.PmaClient;
import io.ibmad.internal.sa.Resolver;
import io.ibmad.internal.survey.Identities;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Source;
import io.ibmad.transport.Timekeeper;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * An InfiniBand subnet, as seen from one local port.
 *
 * {@snippet :
 * try (Fabric fabric = Fabric.open("mlx5_0")) {
 *     PerfCounters counters = fabric.perfCounters(7, 1);
 *     Topology topology = fabric.discover();
 * }
 * }
 *
 * <p>Any number of threads, virtual or not, may share one. It is read-only unless opened with {@link
 * FabricBuilder#allowWrites}. Every call has a deadline, can be interrupted, and fails with an {@link IbmadException}.
 * A fabric that is never closed lets the JVM exit, and releases its device once it is unreachable.
 */
public final class Fabric implements AutoCloseable {
    static {
        Surveyor.findWith(fabric -> ((Fabric) fabric).surveyor);
    }

    private final Engine engine;
    private final Surveyor surveyor;
    private final SubnetManagement subnet;
    private final SubnetAdministration administration;
    private final Performance performance;
    private final RawMads raw;
    private final MadTransport transport;
    private final Optional<Topology> savedTopology;

    Fabric(MadTransport transport, Settings settings, Optional<Topology> savedTopology) {
        this.transport = transport;
        this.savedTopology = savedTopology;
        engine = new Engine(transport, settings);
        Resolver resolver = new Resolver(engine);
        surveyor = new Surveyor(engine, new PmaClient(engine), new Identities(engine));
        subnet = new SubnetManagement(surveyor, resolver);
        administration = new SubnetAdministration(engine, resolver);
        performance = new Performance(engine, resolver, surveyor.counters());
        raw = new RawMads(engine, resolver);
    }

    /**
     * Opens the first active InfiniBand port of this machine, or else the first with a link.
     *
     * @throws PortUnavailableException if there is none, naming the cause and its remedy
     */
    public static Fabric open() {
        return builder().open();
    }

    /** Opens the best port of the adapter with this name, such as {@code mlx5_0}, as {@link #open()} chooses. */
    public static Fabric open(String adapter) {
        return builder().open(adapter);
    }

    /** Opens this port of this adapter, even if it is down. */
    public static Fabric open(String adapter, int port) {
        return builder().open(adapter, port);
    }

    /** Takes over a port that is already open, such as a simulated one. Closing the fabric closes it. */
    public static Fabric open(MadTransport transport) {
        return builder().open(transport);
    }

    /**
     * Opens a saved fabric, which can only be read: a snapshot, a capture, a
     * topology file or ibdiagnet's {@code db_csv}. What the file does not hold is not applicable.
     *
     * @throws io.ibmad.failure.FileFormatException if the file is none of these, or is damaged
     */
    public static Fabric open(Path file) {
        return builder().open(file);
    }

    /** Starts opening with options: writes, timeouts, windows, keys. */
    public static FabricBuilder builder() {
        return new FabricBuilder();
    }

    /** Reads the counters of a port, as {@link Performance#counters} does. On a switch, any port at the switch's LID. */
    public PerfCounters perfCounters(int lid, int port) {
        return perfCounters(Lid.unicast(lid), port);
    }

    /** Reads the counters of a port of the node with this LID, port GUID or GID. */
    public PerfCounters perfCounters(PortAddress node, int port) {
        return performance.counters(node, port);
    }

    /** Reads the counters of the port with this LID and number. */
    public PerfCounters perfCounters(LidPort port) {
        return perfCounters(port.lid(), port.port());
    }

    /** Reads the counters of a port of a topology. It fails if the port's LID has since passed to another. */
    public PerfCounters perfCounters(Port port) {
        return requireNonNull(survey(Topology.builder().build())
                        .counters(List.of(port))
                        .get(port))
                .orElseThrow();
    }

    /**
     * Reads the counters of every port of a topology that is up, as {@link Survey#counters()} does.
     *
     * @throws io.ibmad.failure.PortUnavailableException if the local port is not active to begin with
     */
    public Readings<PerfCounters> perfCounters(Topology topology) {
        engine.targets().requireActive();
        return survey(topology).counters();
    }

    /** Reads chosen ports of a topology, down ones too, as {@link Survey#counters(List)} does. */
    public Readings<PerfCounters> perfCounters(Topology topology, List<Port> ports) {
        engine.targets().requireActive();
        return survey(topology).counters(ports);
    }

    /** Prepares to read anything from many ports of a topology at once. Nothing is sent yet. */
    public Survey survey(Topology topology) {
        return new Survey(surveyor, topology, engine.settings().deadline());
    }

    /**
     * Finds every node, port and cable by directed routes, with or without a subnet manager. What does not answer in
     * time is listed in {@link Topology#gaps}, and the walk goes on. Where SMPs are blocked, the result comes from
     * the subnet administrator's records instead, and {@link Topology#withoutSmps} says why.
     */
    public Topology discover() {
        return discover(_ -> {});
    }

    /** Discovers, and tells the observer on this thread about ten times a second. If that throws, the walk stops. */
    public Topology discover(Consumer<DiscoveryProgress> observer) {
        Topology found = savedTopology.orElseGet(() -> new Discovery(engine)
                .run((nodes, requests) -> observer.accept(new DiscoveryProgress(nodes, requests))));
        return found.isSimulated() || !source().simulated() ? found : found.asSimulated();
    }

    /** Discovers without blocking. Cancelling the future stops the walk. */
    public CompletableFuture<Topology> discoverAsync() {
        return Engine.async(engine.clock(), this::discover);
    }

    /**
     * Makes any blocking call without blocking, such as {@code fabric.async(() -> fabric.perfCounters(topology))}. It
     * runs on a virtual thread, which also completes the future. Cancelling the future stops the call.
     */
    public <T> CompletableFuture<T> async(Supplier<T> call) {
        return Engine.async(engine.clock(), call);
    }

    /** Subnet management (SMP): the attributes of nodes and ports, by LID or by directed route. */
    public SubnetManagement subnet() {
        return subnet;
    }

    /** Subnet administration (SA): the subnet manager's records, multicast groups and traps. */
    public SubnetAdministration administration() {
        return administration;
    }

    /** Performance management (PMA): counters, sweeps and resets. */
    public Performance performance() {
        return performance;
    }

    /** MADs of any class, and responders for vendor classes. */
    public RawMads raw() {
        return raw;
    }

    /** Reads the local port's present state. */
    public LocalPort localPort() {
        return engine.targets().refresh();
    }

    /** Where the answers come from: the local port, a file or a simulator. */
    public Source source() {
        return transport.source();
    }

    /** The clock behind every timeout: the system's, or a simulated fabric's. */
    public Timekeeper clock() {
        return engine.clock();
    }

    /** Fails every waiting call, stops all sending, and releases the device. Closing again does nothing. */
    @Override
    public void close() {
        engine.close();
    }
}
