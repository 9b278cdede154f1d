package io.ibmad.cli.pma;

import io.ibmad.CounterSweep;
import io.ibmad.Fabric;
import io.ibmad.SweepResult;
import io.ibmad.address.LidPort;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Seconds;
import io.ibmad.failure.IbmadException;
import io.ibmad.text.Numbers;
import io.ibmad.text.TextFile;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ibmad counters}. */
@Command(description = "Sweep the counters of many ports, and print a table.")
public final class CountersCommand extends DiscoveringTool {
    @Option(
            names = "--ports",
            paramLabel = "FILE",
            description = "The ports: one 'LID PORT' a line (default: every linked port).")
    private @Nullable Path portsFile;

    @Option(names = "--interval", paramLabel = "SECONDS", description = "Sweep again and again, this far apart.")
    private @Nullable String interval;

    @Option(names = "--count", paramLabel = "N", description = "Stop after N sweeps, by default a second apart.")
    private @Nullable String count;

    @Override
    public Integer call() throws InterruptedException {
        NodeNameMap names = names();
        List<LidPort> ports = portsFile == null ? null : PortsFile.read(TextFile.read(portsFile));
        Duration period = Seconds.parse("interval", interval == null ? "1" : interval);
        long sweeps = count != null
                ? Numbers.parse("count", count, 1, Integer.MAX_VALUE)
                : interval == null ? 1 : Long.MAX_VALUE;
        boolean complete = true;
        try (Fabric fabric = openForDiscovery()) {
            if (ports == null) {
                Topology topology = discover(fabric, names);
                ports = new ArrayList<>();
                complete = addLinkedPorts(topology, ports) && topology.gaps().isEmpty();
            }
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

    /** Returns whether every linked port has a LID of its own, without which it cannot be asked. */
    private boolean addLinkedPorts(Topology topology, List<LidPort> ports) {
        List<Port> unaddressable = new ArrayList<>();
        for (Port port : topology.ports()) {
            if (port.isUp() && topology.port(port.lid()).isPresent()) {
                ports.add(port.address().orElseThrow());
            } else if (port.isUp()) {
                unaddressable.add(port);
            }
        }
        if (!unaddressable.isEmpty()) {
            warn(unaddressable.size() + " ports are left out because their LID is missing or shared, such as "
                    + unaddressable.getFirst() + ".");
        }
        return unaddressable.isEmpty();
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
