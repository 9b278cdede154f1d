package io.ibmad.oracles.support;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.file.TopologyText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A subnet that ibsim simulates and OpenSM has brought up, kept for as many commands as a test class needs. Commands
 * see the adapter {@code ibsim0} at the topology's first node.
 *
 * {@snippet :
 * @AutoClose static Ibsim ibsim;
 * @BeforeAll static void start() { ibsim = Ibsim.fatTree(8, 4, Map.of()); }
 * }
 */
public final class Ibsim implements AutoCloseable {
    /** Settings that leave every port in Init, without a LID. */
    public static final Map<String, String> NO_SUBNET_MANAGER = Map.of("NO_OPENSM", "1");

    private static final List<String> EXPORTED = List.of("LD_PRELOAD", "IBSIM_", "OPENSM_", "SLOW_WIRE_");

    private final Command.Running script;
    private final Map<String, String> environment;
    private int consoleCommands;

    private Ibsim(Path topology, Map<String, String> settings) {
        Tools.require("ibsim");
        Tools.require("opensm");
        // The subnet lives as long as this test run, even if that is killed.
        String hold = "IBSIM_HOLDER=$$ env; echo READY; exec tail --pid="
                + ProcessHandle.current().pid() + " -f /dev/null";
        script = Command.of(Repository.script("on-ibsim"), topology.toString(), "sh", "-c", hold)
                .with(settings)
                .start();
        environment = script.awaitOutput("READY\n")
                .lines()
                .filter(line -> EXPORTED.stream().anyMatch(line::startsWith))
                .map(line -> line.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> pair[1]));
    }

    /** Starts the subnet of a topology file. */
    public static Ibsim start(Path topology) {
        return start(topology, Map.of());
    }

    /** Starts with the settings that {@code scripts/on-ibsim} lists, such as OPENSM_ARGS and SLOW_WIRE_US. */
    public static Ibsim start(Path topology, Map<String, String> settings) {
        return new Ibsim(topology.toAbsolutePath(), settings);
    }

    /** Starts one of the test kit's fat trees, whose switches have {@code radix} ports. Commands run on its first host. */
    public static Ibsim fatTree(int hosts, int radix, Map<String, String> settings) {
        String text = TopologyText.standard(
                SimulatedFabric.builder().fatTree(hosts, radix).build().topology());
        Stream<String> hostsFirst = Stream.of(text.split("\n\n")).sorted(comparing(node -> !node.contains("\nCa\t")));
        return ofText(hostsFirst.collect(joining("\n\n")), settings);
    }

    /** Starts the subnet that the text of a topology file describes. */
    public static Ibsim ofText(String topology, Map<String, String> settings) {
        try {
            Path file = Files.writeString(Files.createTempFile("ibmad", ".topo"), topology);
            try {
                return start(file, settings);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The working directory of commands, which is deleted with the subnet. */
    public Path directory() {
        return file("IBSIM_CONSOLE").getParent();
    }

    /** Puts a command on this subnet. Set SIM_HOST on it to run it at another node. */
    public Command attach(Command command) {
        return command.in(directory()).with(environment);
    }

    /** Runs an installed tool, such as {@code perfquery}. */
    public Result tool(String program, String... arguments) {
        return attach(Command.tool(program, arguments)).run();
    }

    /** Runs the {@code ibmad} command. */
    public Result ibmad(String... arguments) {
        return attach(Command.ibmad(arguments)).run();
    }

    /** Runs a main class of the tests. */
    public Result java(Class<?> mainClass, String... arguments) {
        return attach(Command.java(mainClass, arguments)).run();
    }

    /** Has ibsim carry out console commands of at most 126 characters, and returns what it printed meanwhile. */
    public synchronized String console(String... commands) {
        Path log = file("IBSIM_LOG");
        int before = Command.read(log).length();
        String comment = "#done " + ++consoleCommands + ";"; // ibsim echoes comments
        try {
            Files.writeString(file("IBSIM_CONSOLE"), String.join("\n", commands) + "\n" + comment + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Await.until(
                "ibsim has run " + List.of(commands), () -> Command.read(log).contains(comment));
        String printed = Command.read(log);
        return printed.substring(before, printed.indexOf(comment)).replace("sim> ", "");
    }

    /** Has OpenSM sweep the whole subnet, and waits until it reports it up again. */
    public void resweep() {
        Path log = file("OPENSM_LOG");
        int before = Command.read(log).length();
        Command.tool("sh", "-c", "kill -HUP " + environment.get("OPENSM_PID"))
                .run()
                .output();
        Await.until("OpenSM has swept", () -> Command.read(log).indexOf("SUBNET UP", before) >= 0);
    }

    /** Kills OpenSM, which leaves the subnet as it was configured. */
    public void stopSubnetManager() {
        ProcessHandle.of(Long.parseLong(environment.get("OPENSM_PID"))).ifPresent(opensm -> {
            opensm.destroyForcibly();
            Await.until("OpenSM has ended", () -> !opensm.isAlive());
        });
    }

    private Path file(String variable) {
        return Path.of(environment.get(variable));
    }

    @Override
    public void close() {
        try (script) {
            ProcessHandle.of(Long.parseLong(environment.get("IBSIM_HOLDER"))).ifPresent(ProcessHandle::destroy);
            script.finish();
        }
    }
}
