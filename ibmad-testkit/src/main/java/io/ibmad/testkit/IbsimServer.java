package io.ibmad.testkit;

import io.ibmad.failure.TransportException;
import io.ibmad.internal.sim.ibsim.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Lets unmodified programs, such as the C tools and OpenSM, run on a simulated fabric. It speaks ibsim's protocol on
 * 127.0.0.1, and they reach it through ibsim's preloaded library, which Debian has in {@code libumad2sim0}.
 *
 * {@snippet :
 * SimulatedFabric sim = SimulatedFabric.builder().fatTree(64).realTime().build();
 * try (IbsimServer server = IbsimServer.start(sim)) {
 *     server.command("ibnetdiscover").inheritIO().start().waitFor();
 * }
 * }
 */
public final class IbsimServer implements AutoCloseable {
    private static final String LIBRARY = "umad2sim/libumad2sim.so";

    private final Server server;
    private final Path library;

    private IbsimServer(Server server, Path library) {
        this.server = server;
        this.library = library;
    }

    /**
     * Starts serving, with a thread of its own and one for each program.
     *
     * @throws IllegalArgumentException unless the fabric runs in {@linkplain SimulationBuilder#realTime real time}
     * @throws TransportException if ibsim's library is not installed
     */
    public static IbsimServer start(SimulatedFabric fabric) {
        SimulatedPort local = fabric.localPort();
        if (!local.simulation.time.isRealTime()) {
            throw new IllegalArgumentException(
                    "outside programs cannot wait for a virtual clock: build the fabric with realTime()");
        }
        Path library = findLibrary(Path.of("/usr"));
        return new IbsimServer(new Server(local.simulation, local.port), library);
    }

    /** The variables that put a program, and those that it starts, on the local port. They see the adapter ibsim0. */
    public Map<String, String> environment() {
        InetSocketAddress address = server.address();
        String preloaded = System.getenv().getOrDefault("LD_PRELOAD", "");
        return Map.of(
                "LD_PRELOAD",
                preloaded.isEmpty() ? library.toString() : preloaded + ":" + library,
                "IBSIM_SERVER_NAME",
                address.getAddress().getHostAddress(),
                "IBSIM_SERVER_PORT",
                Integer.toString(address.getPort()),
                "SIM_HOST",
                Server.LOCAL_PORT);
    }

    /** A program and its arguments, ready to start in that {@link #environment}. */
    public ProcessBuilder command(String... words) {
        ProcessBuilder command = new ProcessBuilder(words);
        command.environment().putAll(environment());
        return command;
    }

    /** Stops serving. It ends no program, and those that still run get no more answers. */
    @Override
    public void close() {
        server.close();
    }

    /** Debian keeps it under the name of the machine's architecture, and others directly under lib or lib64. One for 32 bits is of no use. */
    static Path findLibrary(Path prefix) {
        try (Stream<Path> architectures = Files.list(prefix.resolve("lib"))) {
            return Stream.concat(
                            Stream.of("lib64", "lib", "local/lib").map(prefix::resolve),
                            architectures
                                    .filter(path ->
                                            path.getFileName().toString().contains("64"))
                                    .sorted())
                    .map(directory -> directory.resolve(LIBRARY))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .orElseThrow(() -> new TransportException(
                            "run programs on",
                            "a simulated fabric",
                            "ibsim's libumad2sim.so is not installed",
                            "Install the package libumad2sim0"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
