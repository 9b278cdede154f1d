package io.ibmad.cli.simulate;

import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Tool;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.testkit.IbsimServer;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulationBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** {@code ibmad simulate}. */
@Command(
        customSynopsis = "ibmad simulate [--no-sm] [FILE] -- COMMAND...",
        description = "Run any program, such as a C tool or OpenSM, on a simulated fabric, and return its status.",
        footer = "%nThe fabric is the built-in one, or the twin of a topology FILE. Needs the package libumad2sim0.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec
public final class SimulateCommand extends Tool {
    private static final Duration TIME_TO_END = Duration.ofSeconds(5);

    @Spec
    private CommandSpec spec;

    @Option(names = "--no-sm", description = "Start no subnet manager, so that the program can be one.")
    boolean withoutManager;

    @Parameters(hidden = true)
    List<String> words = List.of();

    @Override
    public Integer call() {
        // Picocli drops the "--", so the command is found in the line as it was typed.
        List<String> line = spec.root().commandLine().getParseResult().originalArgs();
        List<String> command = line.subList(line.indexOf("--") + 1, line.size());
        if (!line.contains("--") || command.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Name the program to run after '--'");
        }
        List<String> files = words.subList(0, words.size() - command.size());
        if (files.size() > 1) {
            throw new ParameterException(spec.commandLine(), "Only one topology file may stand before '--'");
        }
        refuseInheritedOptions();

        SimulationBuilder fabric = SimulatedFabric.builder().realTime();
        if (files.isEmpty()) {
            fabric.demo();
        } else {
            fabric.twinOf(Snapshot.readTopology(Path.of(files.getFirst())));
        }
        if (withoutManager) {
            fabric.withoutSubnetManager();
        }
        try (IbsimServer server = IbsimServer.start(fabric.build())) {
            return run(server.command(command.toArray(String[]::new)).inheritIO());
        }
    }

    /** Every command inherits options such as {@code --from}, which could not reach another program. */
    private void refuseInheritedOptions() {
        for (CommandSpec command : List.of(spec.root(), spec)) {
            for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
                if (option.scopeType() == ScopeType.INHERIT) {
                    throw new ParameterException(
                            spec.commandLine(), option.longestName() + " does not apply to another program");
                }
            }
        }
    }

    private static int run(ProcessBuilder command) {
        try {
            Process program = command.start();
            // After a signal, the fabric is served until the program has tidied up.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> end(program)));
            return program.waitFor();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return ExitStatus.FAILURE;
        }
    }

    private static void end(Process program) {
        if (!program.isAlive()) {
            return;
        }
        List<ProcessHandle> descendants = program.descendants().toList();
        program.destroy();
        descendants.forEach(ProcessHandle::destroy);
        try {
            if (!program.waitFor(TIME_TO_END)) {
                program.destroyForcibly();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
