package io.ibmad.cli;

import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.transport.Host;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the common commands on a simulated fabric, for the launcher to record the JVM's ahead-of-time cache from. */
final class Training {
    static final List<String> COMMAND_LINES = List.of(
            "--help",
            "ibstat",
            "perfquery 2 1",
            "perfquery -x --json 2 1",
            "counters",
            "smpquery portinfo 2 1",
            "saquery NR",
            "sminfo",
            "ibnetdiscover",
            "ibnetdiscover --json",
            "ibroute 16",
            "iblinkinfo",
            "dump_fts -n",
            "ibtracert 1 2",
            "routes",
            "ibqueryerrors",
            "health",
            "health --routes --json");

    private Training() {}

    public static void main(String[] args) throws IOException {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        // Lists this machine's adapters, which sends nothing.
        Main.run(null, nowhere, nowhere, "ibstat");
        Host simulated = SimulatedFabric.demo().host();
        for (String line : COMMAND_LINES) {
            Main.run(simulated, nowhere, nowhere, line.split(" ", -1));
        }
        Path saved = Files.createTempFile("ibmad", null);
        for (String line :
                List.of("ibnetdiscover", "ibnetdiscover -i", "snapshot", "ibnetdiscover -i", "health --from", "diff")) {
            Main.run(
                    simulated,
                    nowhere,
                    nowhere,
                    Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(saved.toString()))
                            .toArray(String[]::new));
        }
        Files.delete(saved);
        // This covers what only a real run does.
        Main.main(new String[] {"--sim", "perfquery", "2", "1"});
    }
}
