package io.ibmad.cli.pma;

import io.ibmad.Fabric;
import io.ibmad.Readings;
import io.ibmad.address.LidPort;
import io.ibmad.cli.support.Seconds;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.Monitor;
import io.ibmad.monitor.MonitorBuilder;
import io.ibmad.monitor.PortSample;
import io.ibmad.pma.PerfCounters;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.file.PortsFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ibmad counters}. */
@Command(description = "Sweep the counters of many ports, and print them or their rates.")
public final class CountersCommand extends TopologyTool {
    @Option(
            names = "--ports",
            paramLabel = "FILE",
            description = "The ports: one 'LID PORT' a line (default: every linked port).")
    private @Nullable Path portsFile;

    @Option(names = "--interval", paramLabel = "SECONDS", description = "Show rates this often, busiest links first.")
    private @Nullable String interval;

    @Option(names = "--count", paramLabel = "N", description = "Show rates N times, by default a second apart.")
    private @Nullable String count;

    @Option(names = "--top", paramLabel = "N", description = "Show the rates of only the N busiest ports.")
    private @Nullable String top;

    private boolean toldOfUnconfirmed;

    @Override
    public Integer call() throws InterruptedException {
        NodeNameMap names = names();
        List<LidPort> listed = portsFile == null ? null : PortsFile.read(portsFile);
        if (interval == null && count == null && top == null) {
            sweep(names, listed);
        } else {
            watch(names, listed);
        }
        return exitStatus(false);
    }

    private void sweep(NodeNameMap names, @Nullable List<LidPort> listed) {
        try (Fabric fabric = openForDiscovery()) {
            if (listed != null && input == null) {
                show(
                        fabric.clock().instant(),
                        SweepView.of(fabric.performance().sweep(listed).run()));
                return;
            }
            Topology topology = topology(fabric, names);
            Readings<PerfCounters> counters = listed == null
                    ? fabric.perfCounters(topology)
                    : fabric.perfCounters(topology, identify(listed, topology));
            show(fabric.clock().instant(), SweepView.of(counters));
            warnOfUnconfirmed(counters.unconfirmed().size());
        }
    }

    private void watch(NodeNameMap names, @Nullable List<LidPort> listed) throws InterruptedException {
        Duration period = Seconds.parse("interval", interval == null ? "1" : interval);
        long times = count == null ? Long.MAX_VALUE : Numbers.parse("count", count, 1, Integer.MAX_VALUE);
        long rows = top == null ? Long.MAX_VALUE : Numbers.parse("top", top, 1, Integer.MAX_VALUE);
        try (Fabric fabric = openForDiscovery()) {
            Topology topology = topology(fabric, names);
            MonitorBuilder options = Monitor.builder(fabric)
                    .interval(period)
                    .names(names)
                    .startingFrom(topology)
                    .withoutTraps();
            Predicate<PortSample> shown = port -> port.peer().isPresent() || port.state() == PortSample.State.UP;
            if (listed != null) {
                // Rates follow the ports that have the listed LIDs now, wherever those LIDs go later.
                Set<PortId> chosen =
                        identify(listed, topology).stream().map(Port::id).collect(Collectors.toSet());
                if (chosen.isEmpty()) {
                    return;
                }
                shown = _ -> true;
                options.only(port -> chosen.contains(port.id()));
            }
            if (!json()) {
                out().println("# " + sourceLine(source()));
            }
            try (Monitor monitor = options.start()) {
                FabricSample sample = monitor.latest();
                for (long done = 0; done < times; done++) {
                    sample = monitor.next(sample);
                    if (sample.sweep().failure().orElse(null) instanceof PortUnavailableException e
                            && e.reason() == PortUnavailableException.Reason.DEVICE_REMOVED) {
                        throw e;
                    }
                    tellOnceIfWithoutSmps(sample.topology());
                    show(sample, sample.ports().stream().filter(shown).toList(), rows);
                }
            }
        }
    }

    private List<Port> identify(List<LidPort> listed, Topology topology) {
        List<Port> found = new ArrayList<>();
        for (LidPort address : listed) {
            topology.port(address)
                    .filter(port -> port.number() != 0 && port.lids().contains(address.lid()))
                    .ifPresentOrElse(
                            found::add,
                            () -> warnOfMissing(address
                                    + " is left out: the topology does not have exactly one such physical port."));
        }
        return found;
    }

    private void show(Instant time, SweepView sweep) {
        if (json()) {
            printJson(sweep.json(source(), time));
        } else {
            out().println("# " + sourceLine(source()));
            sweep.table().print(out());
        }
        warnOfUnread(sweep.failures(), sweep.rows().size());
    }

    private void show(FabricSample sample, List<PortSample> ports, long rows) {
        List<PortSample> busiest =
                ports.stream().sorted(RatesView.BUSIEST_FIRST).limit(rows).toList();
        if (json()) {
            printJson(RatesView.json(source(), sample, busiest));
        } else {
            out().println("# " + sample.sweep().time());
            RatesView.table(busiest).print(out());
        }
        out().flush();
        warnOfUnread(ports.stream().flatMap(port -> port.failure().stream()).toList(), ports.size());
        warnOfUnconfirmed(ports.stream()
                .filter(port -> !port.isConfirmed() && port.counters().isPresent())
                .count());
    }

    private void warnOfUnread(List<IbmadException> failures, int ports) {
        if (!failures.isEmpty()) {
            warnOfMissing(failures.size() + " of " + ports + " ports could not be read. "
                    + failures.getFirst().getMessage());
        }
    }

    private void warnOfUnconfirmed(long ports) {
        if (ports != 0 && !toldOfUnconfirmed) {
            toldOfUnconfirmed = true;
            warn("Nothing confirms that " + ports
                    + " of the readings are from the ports named: their LIDs may have moved.");
        }
    }

    @Override
    protected boolean namesItsSource() {
        return true;
    }
}
