package io.ibmad.oracles.transport;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.cli.Main;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** What the checks can do inside the emulated machine. Their command lines are split at spaces. */
final class Guest {
    static final String ADAPTER = "soft0";

    /** A busy host can stall the whole machine for seconds. */
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private Guest() {}

    static FabricBuilder patientFabric() {
        return Fabric.builder().timeout(PATIENCE).tableTimeout(PATIENCE);
    }

    /** Changes the rig, as {@code scripts/soft-ib/bin/soft-ib} describes. */
    static void control(String... arguments) {
        Command.tool("soft-ib", arguments)
                .within(PATIENCE.multipliedBy(3))
                .run()
                .output();
    }

    /** Runs a tool of infiniband-diags, which must succeed. */
    static String cTool(String line) {
        String[] words = line.split(" ", -1);
        return Command.tool(words[0], Arrays.copyOfRange(words, 1, words.length))
                .run()
                .output();
    }

    /** The command of the unpacked archive, with no Java in its path and no home directory. */
    static Command archive(String line) {
        return Command.tool("env", ("-i PATH=path unpacked/bin/ibmad " + line).split(" ", -1));
    }

    /** Runs the {@linkplain #archive archive's command}. Its cache was made on a processor far newer than the guest's. */
    static Result launch(String line) {
        return archive(line).within(PATIENCE.multipliedBy(5)).run();
    }

    /** Runs the command in this JVM, because starting another takes seconds here. */
    static Result ibmad(String line) {
        String[] words = line.split(" ", -1);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(null, new PrintWriter(out), new PrintWriter(err), words);
        return new Result(List.of(words), status, out.toString(), err.toString());
    }
}
