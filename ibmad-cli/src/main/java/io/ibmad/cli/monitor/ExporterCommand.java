package io.ibmad.cli.monitor;

import io.ibmad.Fabric;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Json;
import io.ibmad.cli.support.Seconds;
import io.ibmad.cli.support.TopologyTool;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.Monitor;
import io.ibmad.monitor.MonitorBuilder;
import io.ibmad.text.Text;
import io.ibmad.topology.file.NodeNameMap;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ibmad exporter}. Only {@link MetricsServer} names Micrometer, so that no other command loads it. */
@Command(description = "Serve the counters of every port to Prometheus.")
public final class ExporterCommand extends TopologyTool {
    private static final int MAX_TCP_PORT = 65_535;

    @Option(names = "--listen", paramLabel = "[HOST:]PORT", description = "Where to listen (default: 127.0.0.1:9747).")
    private String listen = "9747";

    @Option(names = "--interval", paramLabel = "SECONDS", description = "The time between sweeps (default: 5).")
    private String interval = "5";

    @Option(
            names = "--rediscover",
            paramLabel = "SECONDS",
            description = "The time between discoveries while nothing changes (default: 300).")
    private String rediscover = "300";

    @Option(names = "--no-traps", description = "Leave this port's traps to another program.")
    private boolean noTraps;

    @Override
    public Integer call() {
        Duration period = Seconds.parse("interval", interval);
        Duration rediscoveryPeriod = Seconds.parse("rediscovery period", rediscover);
        NodeNameMap names = names();
        // A signal is the usual way to stop, and closing the fabric gives the trap subscription back.
        try (var _ = interruptOnSignal();
                MetricsServer server = new MetricsServer(address());
                Fabric fabric = openForDiscovery()) {
            MonitorBuilder options = Monitor.builder(fabric)
                    .interval(period)
                    .rediscoverEvery(rediscoveryPeriod)
                    .names(names);
            if (input != null) {
                options.startingFrom(load(input, names));
            }
            try (Monitor monitor = (noTraps ? options.withoutTraps() : options).start()) {
                server.serve(monitor);
                announce(server.url(), monitor.latest().ports().size());
                warnOfFailures(monitor);
            }
        } catch (InterruptedException | CallInterruptedException _) {
            // The signal has come.
        }
        return ExitStatus.OK;
    }

    private InetSocketAddress address() {
        int colon = listen.lastIndexOf(':');
        int port = Numbers.parse("TCP port", listen.substring(colon + 1), 0, MAX_TCP_PORT);
        InetSocketAddress address = new InetSocketAddress(colon <= 0 ? "127.0.0.1" : listen.substring(0, colon), port);
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("Cannot listen on " + Text.excerpt(listen) + ": unknown host.");
        }
        return address;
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
    private void warnOfFailures(Monitor monitor) throws InterruptedException {
        boolean failing = false;
        for (FabricSample sample = monitor.latest(); ; sample = monitor.next(sample)) {
            tellOnceIfWithoutSmps(sample.topology());
            Optional<IbmadException> failure = sample.sweep().failure();
            if (failing != failure.isPresent()) {
                warn(failure.map(IbmadException::getMessage).orElse("Sweeps work again."));
            }
            failing = failure.isPresent();
        }
    }
}
