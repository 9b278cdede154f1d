package io.ibmad.cli.support;

import io.ibmad.snapshot.Snapshot;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.transport.Host;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The {@code ibmad} command itself. Its options may stand before or after a command's name. */
@Command(
        name = "ibmad",
        description = "InfiniBand diagnostics.",
        versionProvider = Root.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExit status: 0 fine, 1 a check found something, 2 bad usage or input, 3 fabric or device failure.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec
public final class Root implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    /** Empty for the built-in fabric. */
    @Option(
            names = "--sim",
            arity = "0..1",
            paramLabel = "FILE",
            preprocessor = OnlyAfterEquals.class,
            scope = ScopeType.INHERIT,
            description = "Use a simulated fabric: a built-in one, or the twin of a topology file or snapshot.")
    private @Nullable String simulated;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Ask a saved fabric: a snapshot, a capture, a topology file or ibdiagnet's db_csv.")
    private @Nullable Path from;

    @Option(
            names = "--capture",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Record every MAD to a pcap file. Keys are blanked in headers and in known attributes.")
    @Nullable
    Path capture;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show the version.")
    boolean version;

    private final boolean hostGiven;
    private @Nullable Host host;

    /** Runs commands on the given host, or on this machine if it is null. */
    public Root(@Nullable Host host) {
        this.host = host;
        hostGiven = host != null;
    }

    boolean usesThisMachine() {
        return !hostGiven && simulated == null && from == null;
    }

    /** The saved fabric that stands in for the live one, if any. */
    Optional<Path> savedFabric() {
        if (from != null && simulated != null) {
            throw new IllegalArgumentException("--from and --sim both choose the fabric: give only one");
        }
        return Optional.ofNullable(from);
    }

    Host host() {
        if (from != null) {
            throw new IllegalArgumentException(
                    "this command reads the host and not the fabric, so --from cannot answer it");
        }
        if (host == null) {
            host = simulated == null ? Host.local() : simulation(simulated).host();
        }
        return host;
    }

    private static SimulatedFabric simulation(String file) {
        return file.isEmpty()
                ? SimulatedFabric.demoInRealTime()
                : SimulatedFabric.builder()
                        .twinOf(Snapshot.readTopology(Path.of(file)))
                        .realTime()
                        .build();
    }

    @Override
    public Integer call() {
        spec.commandLine().usage(spec.commandLine().getErr());
        return ExitStatus.BAD_INPUT;
    }

    /** Keeps {@code perfquery --sim 2 1} from taking the LID for a file. */
    @SuppressWarnings("JdkObsolete") // picocli's signature
    static final class OnlyAfterEquals implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            if (!"=".equals(info.get("separator"))) {
                if (!words.isEmpty() && isMeantAsFile(words.peek(), command)) {
                    throw new ParameterException(
                            command.commandLine(),
                            "--sim takes its file after an equals sign: write --sim=" + words.peek()
                                    + ", or put --sim last for the built-in fabric");
                }
                words.push("");
            } else if (words.isEmpty() || words.peek().isEmpty()) {
                throw new ParameterException(command.commandLine(), "--sim= lacks the name of a topology file");
            }
            return false;
        }

        /** Taken for the next argument, the file in {@code ibnetdiscover --sim FILE} would be overwritten. */
        private static boolean isMeantAsFile(String word, CommandSpec command) {
            boolean other = word.matches("-.*|\\d+|0x\\p{XDigit}+")
                    || command.subcommands().containsKey(word);
            return !other && (new File(word).isFile() || (command.parent() == null && word.matches(".*[./].*")));
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"ibmad " + Root.class.getPackage().getImplementationVersion()};
        }
    }
}
