package io.ibmad;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.engine.KeyRing;
import io.ibmad.internal.engine.Settings;
import io.ibmad.internal.keys.KeyFiles;
import io.ibmad.internal.keys.KeyKind;
import io.ibmad.internal.raw.RecordingTransport;
import io.ibmad.internal.snapshot.SavedPort;
import io.ibmad.internal.snapshot.format.SavedFiles;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.PortChoice;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Opens a {@link Fabric} with options. The defaults are read-only, and polite enough for a fabric in production. A
 * value out of range is refused at once, with an {@link IllegalArgumentException}.
 */
public final class FabricBuilder {

    private static final int LARGEST_WINDOW = 4096;

    /** A saved fabric keeps nobody waiting, but its clock leaps from sample to sample, perhaps during a call. */
    private static final Duration LONGEST_DEADLINE = Duration.ofDays(1);

    private boolean writesAllowed;
    private Duration timeout = Duration.ofSeconds(1);
    private Duration tableTimeout = Duration.ofSeconds(10);
    private int attempts = 3;
    private Duration deadline = Duration.ofMinutes(2);
    private int smpWindow = 16;
    private int generalWindow = 128;
    private int agentWindow = 2;
    private final Map<KeyKind, Long> keys = new EnumMap<>(KeyKind.class);
    private @Nullable KeyFiles keyFiles;
    private long smKey;
    private int pKey = MadAddress.DEFAULT_P_KEY;
    private int serviceLevel;
    private @Nullable Lid administrator;
    private @Nullable Host host;
    private @Nullable Path capture;

    FabricBuilder() {}

    /** Allows what changes a device or the subnet administrator's data: Sets, counter resets, multicast joins. */
    public FabricBuilder allowWrites() {
        writesAllowed = true;
        return this;
    }

    /** How long one attempt waits for its reply, from 1 ms to a day. The default is 1 s. */
    public FabricBuilder timeout(Duration value) {
        timeout = Settings.checkDuration("timeout", value);
        return this;
    }

    /** How long one attempt waits for a whole table from the subnet administrator. The default is 10 s. */
    public FabricBuilder tableTimeout(Duration value) {
        tableTimeout = Settings.checkDuration("table timeout", value);
        return this;
    }

    /** How often a request is sent before it times out, from 1 to 100. The default is 3. */
    public FabricBuilder attempts(int value) {
        attempts = Numbers.checkRange("attempts", value, 1, 100);
        return this;
    }

    /**
     * How long the requests of one call, or of one step of it, may take in all, waiting for their turn included. What
     * is unanswered by then fails as timed out. The default is 2 minutes.
     */
    public FabricBuilder deadline(Duration value) {
        deadline = Settings.checkDuration("deadline", value);
        return this;
    }

    /** The most SMPs in flight, from 1 to 4096. The default is 16. SMPs have no flow control, so drops lower it. */
    public FabricBuilder smpWindow(int value) {
        smpWindow = Numbers.checkRange("SMP window", value, 1, LARGEST_WINDOW);
        return this;
    }

    /** The most MADs of all other classes in flight, from 1 to 4096. The default is 128. */
    public FabricBuilder generalWindow(int value) {
        generalWindow = Numbers.checkRange("general window", value, 1, LARGEST_WINDOW);
        return this;
    }

    /** The most MADs in flight to any one LID or directed route, from 1 to 4096. The default is 2. */
    public FabricBuilder agentWindow(int value) {
        agentWindow = Numbers.checkRange("agent window", value, 1, LARGEST_WINDOW);
        return this;
    }

    /** The M_Key of SMPs. The default is 0. */
    public FabricBuilder mKey(long value) {
        keys.put(KeyKind.M_KEY, value);
        return this;
    }

    /** The PM_Key of performance MADs. The default is 0. */
    public FabricBuilder pmKey(long value) {
        keys.put(KeyKind.PM_KEY, value);
        return this;
    }

    /** The VS_Key of MADs in NVIDIA's vendor class, 0x0a. The default is 0. */
    public FabricBuilder vsKey(long value) {
        keys.put(KeyKind.VS_KEY, value);
        return this;
    }

    /** The CC_Key of congestion control MADs. The default is 0. */
    public FabricBuilder ccKey(long value) {
        keys.put(KeyKind.CC_KEY, value);
        return this;
    }

    /**
     * Gives each port its own M_Key, PM_Key, VS_Key and CC_Key, from the {@code guid2*key} files in the subnet
     * manager's cache directory. A port that they do not list gets the key for all. The files are read now, and again
     * after a timeout if they have changed.
     *
     * @throws io.ibmad.failure.FileFormatException if a file is missing or malformed
     */
    public FabricBuilder keyDirectory(Path directory) {
        keyFiles = new KeyFiles(directory);
        return this;
    }

    /** The SM_Key that makes the subnet administrator trust this client. The default is 0; it ignores a wrong one. */
    public FabricBuilder smKey(long value) {
        smKey = value;
        return this;
    }

    /** The LID of the subnet administrator. The default is that of the local port's subnet manager. */
    public FabricBuilder administrator(Lid lid) {
        administrator = Lid.unicast(lid.value());
        return this;
    }

    /** The partition of all MADs but SMPs. The default is 0xffff if the local port has it, and else 0x7fff. */
    public FabricBuilder pKey(int value) {
        pKey = Numbers.checkRange("P_Key", value, 1, 0xffff);
        return this;
    }

    /** The service level of performance and vendor MADs. The default is 0. */
    public FabricBuilder serviceLevel(int value) {
        serviceLevel = Numbers.checkRange("service level", value, 0, 15);
        return this;
    }

    /** Chooses among the adapters of this host, such as a simulated one, instead of the machine's own. */
    public FabricBuilder host(Host value) {
        host = value;
        return this;
    }

    /**
     * Records every MAD, with keys blanked, to a pcap file that opening creates. An earlier file is kept, with a number
     * after its name. If the capture cannot be written, opening throws {@link java.io.UncheckedIOException}; later, a
     * warning is logged at once, and closing throws.
     */
    public FabricBuilder capture(Path file) {
        capture = file;
        return this;
    }

    /** Opens as {@link Fabric#open()} does. */
    public Fabric open() {
        return open(PortChoice.open(host()));
    }

    /** Opens as {@link Fabric#open(String)} does. */
    public Fabric open(String adapter) {
        return open(PortChoice.open(host(), adapter));
    }

    /** Opens as {@link Fabric#open(String, int)} does. */
    public Fabric open(String adapter, int port) {
        return open(PortChoice.open(host(), adapter, port));
    }

    /** Opens as {@link Fabric#open(Path)} does. */
    public Fabric open(Path file) {
        return open(SavedFiles.open(file));
    }

    /** Opens as {@link Fabric#open(MadTransport)} does. */
    public Fabric open(MadTransport transport) {
        try {
            Settings settings = settings(
                    transport.localPort().guid(), transport instanceof SavedPort ? LONGEST_DEADLINE : deadline);
            Optional<Topology> topology = transport instanceof SavedPort saved ? saved.topology() : Optional.empty();
            return new Fabric(
                    capture == null ? transport : new RecordingTransport(transport, capture), settings, topology);
        } catch (RuntimeException e) {
            transport.close();
            throw e;
        }
    }

    private Host host() {
        return host == null ? Host.local() : host;
    }

    private Settings settings(Guid localPort, Duration deadline) {
        return new Settings(
                writesAllowed,
                timeout,
                tableTimeout,
                attempts,
                deadline,
                smpWindow,
                generalWindow,
                agentWindow,
                new KeyRing(keys, keyFiles, localPort),
                smKey,
                pKey,
                serviceLevel,
                administrator);
    }
}
