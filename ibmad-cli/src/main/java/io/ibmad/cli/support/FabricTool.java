package io.ibmad.cli.support;

import static java.util.Objects.requireNonNull;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.transport.Adapter;
import io.ibmad.transport.Host;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.LocalPort.LinkLayer;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.PortChoice;
import io.ibmad.transport.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that opens a local port, with the options that infiniband-diags has for that. */
public abstract class FabricTool extends Tool {
    @Option(
            names = {"-C", "--Ca"},
            paramLabel = "ADAPTER",
            description = "The local adapter, such as mlx5_0.")
    private @Nullable String adapter;

    @Option(
            names = {"-P", "--Port"},
            paramLabel = "PORT",
            description = "The local port.")
    private @Nullable String localPort;

    @Option(
            names = {"-t", "--timeout"},
            paramLabel = "MS",
            description = "The timeout of each of three attempts (default: 1000).")
    private @Nullable String timeout;

    @Option(names = "--deadline", paramLabel = "SECONDS", description = "The most time for each step (default: 120).")
    private @Nullable String deadline;

    @Option(
            names = {"-y", "--m_key"},
            paramLabel = "KEY",
            description = "The M_Key for subnet management requests, or x to be prompted for it.")
    private @Nullable String mKey;

    @Option(names = "--smkey", paramLabel = "KEY", description = "The SM_Key, or x to be prompted for it.")
    private @Nullable String smKey;

    @Option(
            names = "--key-dir",
            paramLabel = "DIRECTORY",
            description = "Take each port's keys from the subnet manager's guid2*key files.")
    private @Nullable Path keyDirectory;

    @Option(
            names = {"-Y", "--pkey-idx"},
            paramLabel = "INDEX",
            description = "Send all but SMPs with this entry of the local P_Key table.")
    private @Nullable String pKeyIndex;

    @Option(names = "--use-pkey", paramLabel = "P_KEY", description = "Send all but SMPs in this partition.")
    private @Nullable String pKey;

    @Option(names = "--use-sl", paramLabel = "SL", description = "The service level of performance and vendor MADs.")
    private @Nullable String serviceLevel;

    @Option(
            names = {"-z", "--config"},
            paramLabel = "FILE",
            description = "Read settings from this file too, after ibdiag.conf.")
    private @Nullable Path configFile;

    private @Nullable IbdiagConfig config;
    private @Nullable Source source;

    /** Opens the fabric read-only. */
    protected final Fabric open() {
        return open(builder());
    }

    /** The builder with the common options applied, for a command to add its own to, such as writes. */
    protected final FabricBuilder builder() {
        IbdiagConfig defaults = config();
        FabricBuilder builder = Fabric.builder()
                .mKey(mKey == null ? defaults.mKey : parseKey("M_Key", mKey))
                .smKey(smKey == null ? defaults.smKey : parseKey("SM_Key", smKey))
                .pmKey(defaults.pmKey)
                .vsKey(defaults.vsKey)
                .ccKey(defaults.ccKey);
        Path keyFiles = keyDirectory == null ? defaults.keyDirectory : keyDirectory;
        if (keyFiles != null) {
            builder.keyDirectory(keyFiles);
        }
        String manager = spec.commandLine().getParseResult().matchedOptionValue(ClassicOptions.SM_PORT, null);
        if (manager != null) {
            builder.administrator(Lid.parse(manager));
        }
        if (timeout != null) {
            Duration each = IbdiagConfig.parseTimeout(timeout);
            builder.timeout(each).tableTimeout(each);
        } else if (defaults.timeout != null) {
            builder.timeout(defaults.timeout);
        }
        if (deadline != null) {
            builder.deadline(Seconds.parse("deadline", deadline));
        }
        if (pKey != null && pKeyIndex != null) {
            throw new IllegalArgumentException("-Y and --use-pkey both choose the partition: give only one");
        }
        if (pKey != null) {
            builder.pKey(PKey.parse(pKey).value());
        }
        if (serviceLevel != null) {
            builder.serviceLevel(Numbers.parse("service level", serviceLevel, 0, 15));
        }
        return builder;
    }

    /** Opens the port that -C and -P choose, or the file of --from. */
    protected final Fabric open(FabricBuilder builder) {
        if (Path.of("-").equals(root.capture)) {
            throw new IllegalArgumentException("a capture cannot share standard output: name a file or a pipe");
        }
        if (root.capture != null) {
            builder.capture(root.capture);
        }
        Fabric fabric = root.savedFabric().map(file -> openSaved(builder, file)).orElseGet(() -> openPort(builder));
        source = fabric.source();
        return fabric;
    }

    /** Where the answers of the fabric that was opened come from. */
    protected final Source source() {
        return requireNonNull(source, "no fabric has been opened");
    }

    /** Whether the output names its source. If not, as with the forms of the C tools, a file is named on the side. */
    protected boolean namesItsSource() {
        return false;
    }

    private Fabric openSaved(FabricBuilder builder, Path file) {
        if (adapter != null || localPort != null) {
            throw new IllegalArgumentException("-C and -P choose a local port, and --from uses none");
        }
        Fabric fabric = builder.open(file);
        if (!namesItsSource()) {
            warn(sourceLine(fabric.source()));
        }
        return fabric;
    }

    private Fabric openPort(FabricBuilder builder) {
        String name = adapter == null ? config().adapter : adapter;
        MadTransport transport = choose(name, localPort == null ? config().port : IbdiagConfig.parsePort(localPort));
        return open(builder, transport, name == null);
    }

    /** This machine, for a command that uses all its ports. */
    protected final Host wholeHost() {
        if (adapter != null
                || localPort != null
                || root.capture != null
                || root.savedFabric().isPresent()) {
            throw new IllegalArgumentException(
                    "-C, -P, --from and --capture are for one port, and this uses all of them");
        }
        return host();
    }

    /** Opens one port of the {@link #wholeHost()}. */
    protected final Fabric open(FabricBuilder builder, LocalPort port) {
        return open(builder, host().open(port.adapter(), port.number()), false);
    }

    private Fabric open(FabricBuilder builder, MadTransport transport, boolean isGuessed) {
        try {
            if (isGuessed) {
                tellIfOthersAreInReach(transport.localPort());
            }
            if (pKeyIndex != null) {
                builder.pKey(pKeyAt(transport.localPort(), Numbers.parse("P_Key index", pKeyIndex, 0, 0xffff)));
            }
        } catch (RuntimeException e) {
            transport.close();
            throw e;
        }
        return builder.open(transport);
    }

    /** Reads a key, or asks for it if the text is {@code x}, since the command line shows in the process list. */
    protected static long parseKey(String what, String text) {
        return Secrets.parse(what, text.equals("x") ? Secrets.prompt(what) : text);
    }

    private MadTransport choose(@Nullable String name, int port) {
        if (name == null) {
            return port == 0 ? PortChoice.open(host()) : PortChoice.open(host(), port);
        }
        return port == 0 ? PortChoice.open(host(), name) : PortChoice.open(host(), name, port);
    }

    /** Two fabrics may have the same prefix and the same manager's LID, so any other link may lead to another. */
    private void tellIfOthersAreInReach(LocalPort used) {
        for (Adapter each : host().adapters()) {
            for (LocalPort other : each.ports()) {
                if (other.linkLayer() == LinkLayer.INFINIBAND
                        && other.state().isUp()
                        && other.guid().value() != used.guid().value()) {
                    warn("Using " + used.name() + ". Other ports may be on other fabrics; choose with -C and -P.");
                    return;
                }
            }
        }
    }

    private int pKeyAt(LocalPort port, int index) {
        List<PKey> table = host().pKeys(port.adapter(), port.number());
        if (index >= table.size() || !table.get(index).isValid()) {
            throw new IllegalArgumentException(port.name() + " has no P_Key at index " + index);
        }
        return table.get(index).value();
    }

    private IbdiagConfig config() {
        if (config == null) {
            config = new IbdiagConfig();
            // A file that holds keys is often root's alone, and the C tools then go on without it.
            if (root.usesThisMachine() && Files.isReadable(IbdiagConfig.DEFAULT_FILE)) {
                config.read(IbdiagConfig.DEFAULT_FILE, this::warn);
            }
            if (configFile != null) {
                config.read(configFile, this::warn);
            }
        }
        return config;
    }
}
