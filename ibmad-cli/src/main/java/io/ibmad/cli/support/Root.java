package io.ibmad.cli.support;

import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.transport.Host;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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

    @Option(names = "--sim", scope = ScopeType.INHERIT, description = "Use a built-in simulated fabric.")
    private boolean simulated;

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
            description = "Show the version.")
    boolean version;

    private @Nullable Host host;

    /** Runs commands on the given host, or on this machine if it is null. */
    public Root(@Nullable Host host) {
        this.host = host;
    }

    Host host() {
        if (host == null) {
            host = simulated ? SimulatedFabric.demoInRealTime().host() : Host.local();
        }
        return host;
    }

    @Override
    public Integer call() {
        spec.commandLine().usage(spec.commandLine().getErr());
        return ExitStatus.BAD_INPUT;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"ibmad " + Root.class.getPackage().getImplementationVersion()};
        }
    }
}
