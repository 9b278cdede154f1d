package io.ibmad.cli.pma;

import io.ibmad.CounterSweep;
import io.ibmad.Fabric;
import io.ibmad.SweepResult;
import io.ibmad.address.LidPort;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.FabricTool;
import io.ibmad.cli.support.Seconds;
import io.ibmad.failure.IbmadException;
import io.ibmad.text.Numbers;
import io.ibmad.text.TextFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ibmad counters}. */
@Command(description = "Sweep the counters of many ports, and print a table.")
@SuppressWarnings("NullAway.Init") // picocli sets the required option
public final class CountersCommand extends FabricTool {
    @Option(names = "--ports", paramLabel = "FILE", required = true, description = "The ports: one 'LID PORT' a line.")
    private Path portsFile;

    @Option(names = "--interval", paramLabel = "SECONDS", description = "Sweep again and again, this far apart.")
    private @Nullable String interval;

    @Option(names = "--count", paramLabel = "N", description = "Stop after N sweeps, by default a second apart.")
    private @Nullable String count;

    @Override
    public Integer call() throws InterruptedException {
        List<LidPort> ports = PortsFile.read(TextFile.read(portsFile));
        Duration period = Seconds.parse("interval", interval == null ? "1" : interval);
        long sweeps = count != null
                ? Numbers.parse("count", count, 1, Integer.MAX_VALUE)
                : interval == null ? 1 : Long.MAX_VALUE;
        boolean complete = true;
        try (Fabric fabric = open()) {
            CounterSweep sweep = fabric.performance().sweep(ports);
            long due = fabric.clock().nanos();
            for (long done = 0; done < sweeps; done++) {
                fabric.clock().sleepUntil(due);
                complete &= show(fabric.clock().instant(), sweep.run(), sweeps > 1);
                due = Math.max(due + period.toNanos(), fabric.clock().nanos());
            }
        }
        return complete ? ExitStatus.OK : ExitStatus.FAILURE;
    }

    /** Returns whether every port was read. */
    private boolean show(Instant time, SweepResult result, boolean repeating) {
        if (json()) {
            printJson(SweepView.json(time, result));
        } else {
            out().print(repeating ? "# " + time + "\n" : "");
            SweepView.table(result).print(out());
        }
        out().flush();
        Map<LidPort, IbmadException> failures = result.failures();
        failures.values().stream()
                .findFirst()
                .ifPresent(first -> warn(failures.size() + " of "
                        + result.ports().size() + " ports could not be read. " + first.getMessage()));
        return failures.isEmpty();
    }
}
