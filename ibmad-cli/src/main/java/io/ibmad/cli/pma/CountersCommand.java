package io.ibmad.cli.pma;

import io.ibmad.Fabric;
import io.ibmad.address.LidPort;
import io.ibmad.cli.support.DiscoveringTool;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Seconds;
import io.ibmad.failure.IbmadException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.Monitor;
import io.ibmad.monitor.MonitorBuilder;
import io.ibmad.monitor.PortSample;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.file.PortsFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ibmad counters}. */
@Command(description = "Sweep the counters of many ports, and print them or their rates.")
public final class CountersCommand extends DiscoveringTool {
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

    @Override
    public Integer call() throws InterruptedException {
        NodeNameMap names = names();
        List<LidPort> listed = portsFile == null ? null : PortsFile.read(portsFile);
        boolean once = interval == null && count == null && top == null;
        boolean complete = once ? sweep(names, listed) : watch(names, listed);
        return complete ? ExitStatus.OK : ExitStatus.FAILURE;
    }

    private boolean sweep(NodeNameMap names, @Nullable List<LidPort> listed) {
        try (Fabric fabric = openForDiscovery()) {
            if (listed != null) {
                return show(
                        fabric.clock().instant(),
                        SweepView.of(fabric.performance().sweep(listed).run()));
            }
            Topology topology = discover(fabric, names);
            return show(fabric.clock().instant(), SweepView.of(fabric.perfCounters(topology)))
                    && topology.gaps().isEmpty();
        }
    }

    private boolean watch(NodeNameMap names, @Nullable List<LidPort> listed) throws InterruptedException {
        Duration period = Seconds.parse("interval", interval == null ? "1" : interval);
        long times = count == null ? Long.MAX_VALUE : Numbers.parse("count", count, 1, Integer.MAX_VALUE);
        long rows = top == null ? Long.MAX_VALUE : Numbers.parse("top", top, 1, Integer.MAX_VALUE);
        try (Fabric fabric = openForDiscovery()) {
            Topology topology = discover(fabric, names);
            MonitorBuilder options = Monitor.builder(fabric)
                    .interval(period)
                    .names(names)
                    .startingFrom(topology)
                    .withoutTraps();
            Predicate<PortSample> shown = port -> port.peer().isPresent() || port.state() == PortSample.State.UP;
            boolean complete = topology.gaps().isEmpty();
            if (listed != null) {
                Set<PortId> chosen = identify(listed, topology);
                if (chosen.isEmpty()) {
                    return false;
                }
                complete = listed.stream()
                        .allMatch(address -> find(address, topology).isPresent());
                shown = port -> chosen.contains(port.port().id());
                // The far ends are read too, as witnesses of resets.
                options.only(port -> chosen.contains(port.id())
                        || port.peer()
                                .filter(peer -> chosen.contains(peer.id()))
                                .isPresent());
            }
            try (Monitor monitor = options.start()) {
                FabricSample sample = monitor.latest();
                for (long done = 0; done < times; done++) {
                    sample = monitor.next(sample);
                    complete &=
                            show(sample, sample.ports().stream().filter(shown).toList(), rows);
                }
            }
            return complete;
        }
    }

    /** Rates follow the ports that have the listed LIDs now, wherever those LIDs go later. */
    private Set<PortId> identify(List<LidPort> listed, Topology topology) {
        Set<PortId> found = new HashSet<>();
        for (LidPort address : listed) {
            find(address, topology)
                    .ifPresentOrElse(
                            port -> found.add(port.id()),
                            () -> warn(
                                    address + " is left out: discovery did not find exactly one such physical port."));
        }
        return found;
    }

    private static Optional<Port> find(LidPort address, Topology topology) {
        return topology.port(address.lid())
                .filter(owner -> address.port() != 0 && (owner.node().isSwitch() || owner.number() == address.port()))
                .flatMap(owner -> topology.port(new PortId(owner.node().guid(), address.port())));
    }

    private boolean show(Instant time, SweepView sweep) {
        if (json()) {
            printJson(sweep.json(time));
        } else {
            sweep.table().print(out());
        }
        return allWereRead(sweep.failures(), sweep.rows().size());
    }

    private boolean show(FabricSample sample, List<PortSample> ports, long rows) {
        List<PortSample> busiest =
                ports.stream().sorted(RatesView.BUSIEST_FIRST).limit(rows).toList();
        if (json()) {
            printJson(RatesView.json(sample, busiest));
        } else {
            out().println("# " + sample.sweep().time());
            RatesView.table(busiest).print(out());
        }
        out().flush();
        return allWereRead(
                ports.stream().flatMap(port -> port.failure().stream()).toList(), ports.size());
    }

    private boolean allWereRead(List<IbmadException> failures, int ports) {
        if (!failures.isEmpty()) {
            warn(failures.size() + " of " + ports + " ports could not be read. "
                    + failures.getFirst().getMessage());
        }
        return failures.isEmpty();
    }
}
