package io.ibmad.cli.monitor;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.plan.ExpectedFile;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Seconds;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.Metrics;
import io.ibmad.monitor.Monitor;
import io.ibmad.monitor.MonitorBuilder;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.plan.Expectation;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.PortChoice;
import io.ibmad.transport.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code ibmad exporter}. */
@Command(description = "Serve the counters of every port to Prometheus.")
public final class ExporterCommand extends TopologyTool {
    private static final Duration LONGEST_PAUSE_BETWEEN_STARTS = Duration.ofSeconds(5);

    @Option(
            names = "--listen",
            paramLabel = "[[HOST]:]PORT",
            description = "Where to listen; :PORT is every interface (default: 127.0.0.1:9747).")
    private String listen = "9747";

    @Option(names = "--interval", paramLabel = "SECONDS", description = "The time between sweeps (default: 5).")
    private String interval = "5";

    @Option(
            names = "--rediscover",
            paramLabel = "SECONDS",
            description = "The time between discoveries while nothing changes (default: 300).")
    private String rediscover = "300";

    @Option(
            names = "--inspect",
            paramLabel = "SECONDS",
            description = "The time between readings of details and physics (default: 120).")
    private String inspect = "120";

    @Option(names = "--expect", paramLabel = "FILE", description = "Expect the cables of " + ExpectedFile.KINDS + ".")
    private @Nullable Path expect;

    @Mixin
    private SeriesOptions series = new SeriesOptions();

    @Option(names = "--no-traps", description = "Leave this port's traps to another program.")
    private boolean noTraps;

    @Override
    public Integer call() {
        Duration period = Seconds.parse("interval", interval);
        Consumer<MonitorBuilder> options = options(period);
        FabricBuilder settings = builderForDiscovery();
        // A signal is the usual way to stop, and closing the fabric gives the trap subscription back.
        try (var _ = new FatalErrors();
                var _ = interruptOnSignal();
                MetricsServer server = new MetricsServer(ListenAddress.parse(listen))) {
            try (Running running =
                    start(server, Collections.min(List.of(period, LONGEST_PAUSE_BETWEEN_STARTS)), settings, options)) {
                server.serve(running.monitor());
                announce(server.url(), running.monitor().latest().ports().size());
                log(running.monitor());
            } catch (InterruptedException | CallInterruptedException _) {
                // The signal has come, or a thread has died.
            } catch (IllegalStateException e) {
                // If the monitor has died of an error, such as too small a heap, that is what to report.
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e;
            }
        }
        return ExitStatus.OK;
    }

    /** Reads every option and file, so that a mistake shows before anything is sent. */
    private Consumer<MonitorBuilder> options(Duration period) {
        Duration rediscoveryPeriod = Seconds.parse("rediscovery period", rediscover);
        Duration inspectionPeriod = Seconds.parse("inspection period", inspect);
        Set<Metrics.Group> groups = series.groups();
        Predicate<Port> ports = series.ports();
        NodeNameMap names = names();
        Topology first = input == null ? null : load(input, names);
        Expectation expected = expect == null ? null : ExpectedFile.read(expect, names);
        return builder -> {
            builder.interval(period)
                    .rediscoverEvery(rediscoveryPeriod)
                    .inspectEvery(inspectionPeriod)
                    .metrics(groups)
                    .names(names)
                    .only(ports);
            if (first != null) {
                builder.startingFrom(first);
            }
            if (expected != null) {
                builder.expect(expected);
            }
            if (noTraps) {
                builder.withoutTraps();
            }
        };
    }

    private record Running(Fabric fabric, Monitor monitor) implements AutoCloseable {
        @Override
        public void close() {
            try (fabric) {
                monitor.close();
            }
        }
    }

    /** Tries until there is a first sample. What time will not mend, such as an unknown adapter, is thrown. */
    private Running start(
            MetricsServer server, Duration pause, FabricBuilder settings, Consumer<MonitorBuilder> options)
            throws InterruptedException {
        String told = "";
        LocalPort local = null;
        while (true) {
            try {
                Fabric fabric = local == null ? open(settings) : reopen(settings, local);
                try {
                    if (fabric.source().kind() != Source.Kind.PORT) {
                        throw new IllegalArgumentException(
                                "the exporter would serve a saved fabric as current: leave out --from");
                    }
                    LocalPort opened = fabric.localPort();
                    local = opened;
                    MonitorBuilder builder = Monitor.builder(fabric).reopenWith(() -> reopen(settings, opened));
                    options.accept(builder);
                    return new Running(fabric, builder.start());
                } catch (RuntimeException e) {
                    fabric.close();
                    throw e;
                }
            } catch (IbmadException e) {
                boolean lacksLink = e instanceof PortUnavailableException port && port.reason() == Reason.PORT_DOWN;
                if (e instanceof CallInterruptedException || (local == null && !lacksLink)) {
                    throw e;
                }
                String problem = String.valueOf(e.getMessage());
                server.cannotStart(problem);
                if (!problem.equals(told)) {
                    warn(problem + " Trying again, with no ports yet at " + server.url());
                }
                told = problem;
            }
            Thread.sleep(pause);
        }
    }

    /** Adapters may have traded names while the driver was away, so the port is looked up by its GUID. */
    private Fabric reopen(FabricBuilder settings, LocalPort old) {
        // Planes after the first are ports of the adapter's SMI device.
        int number = old.plane() > 1 ? old.plane() : old.number();
        LocalPort same = host().adapters().stream()
                .flatMap(adapter -> adapter.ports().stream())
                .filter(port -> port.guid().equals(old.guid()) && port.number() == number)
                .min(Comparator.comparing(port -> !port.adapter().equals(old.adapter())))
                .orElseThrow(() -> new PortUnavailableException(
                        Reason.DEVICE_REMOVED, "reopen", old.name(), "its adapter is gone", "Load its driver"));
        return settings.open(PortChoice.open(host(), same.adapter(), number));
    }

    private void announce(String url, int ports) {
        if (json()) {
            printJson(Json.object("url", url, "ports", ports));
        } else {
            out().println("Serving " + ports + " ports at " + url);
        }
        out().flush();
    }

    /** Ends only by throwing: what ended the monitor. */
    private void log(Monitor monitor) throws InterruptedException {
        boolean failing = false;
        for (FabricSample sample = monitor.latest(); ; sample = monitor.next(sample)) {
            tellOnceIfWithoutSmps(sample.topology());
            Optional<IbmadException> failure = sample.sweep().failure();
            if (failing != failure.isPresent()) {
                warn(failure.map(IbmadException::getMessage).orElse("Sweeps work again."));
            }
            failing = failure.isPresent();
            sample.incidents().forEach(incident -> warn(incident.toString()));
        }
    }
}
