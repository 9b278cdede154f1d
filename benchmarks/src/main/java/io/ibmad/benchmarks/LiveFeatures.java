package io.ibmad.benchmarks;

import static io.ibmad.benchmarks.Timing.check;
import static io.ibmad.benchmarks.Timing.report;
import static io.ibmad.benchmarks.Timing.time;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.monitor.FabricSample;
import io.ibmad.monitor.Monitor;
import io.ibmad.routing.TableReader;
import io.ibmad.routing.Tracer;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;

/** Times each feature that sends MADs, with default settings, on the fabric at the first local port. */
public final class LiveFeatures {
    private static final int MONITOR_SWEEPS = 3;

    private LiveFeatures() {}

    public static void main(String[] args) throws InterruptedException {
        try (Fabric fabric = Fabric.open()) {
            Topology topology = fabric.discover();
            time("discover", fabric::discover, found -> found.gaps().isEmpty());
            time("sweep", () -> fabric.perfCounters(topology), Timing::allSucceeded);
            // The nodes of ibsim do not answer in the vendor class, which these two checks need.
            time("health", new Health(fabric).skip("phy", "firmware")::run, HealthReport::isComplete);
            routing(fabric, topology);
            monitor(fabric, topology);
        }
    }

    /** Also reports the LIDs that it chose, for the commands to use the same. */
    private static void routing(Fabric fabric, Topology topology) {
        Lid source = lidOf(topology.adapters().getFirst());
        Lid destination = lidOf(topology.adapters().getLast());
        Lid lastSwitch = lidOf(topology.switches().getLast());
        report("source", source.value());
        report("destination", destination.value());
        report("switch", lastSwitch.value());

        TableReader reader = new TableReader(fabric);
        time("trace", () -> Tracer.live(fabric).trace(source, destination), trace -> trace.arrived());
        time("table", () -> reader.unicast(lastSwitch), table -> table.exitPort(lastSwitch.value()) == 0);
        time("tables", () -> reader.unicast(topology), sweep -> sweep.missed().isEmpty());
    }

    private static Lid lidOf(Node node) {
        return node.endPorts().getFirst().lid();
    }

    private static void monitor(Fabric fabric, Topology topology) throws InterruptedException {
        try (Monitor monitor = Monitor.builder(fabric).startingFrom(topology).start()) {
            FabricSample sample = monitor.latest();
            for (int i = 1; i < MONITOR_SWEEPS; i++) {
                sample = monitor.next(sample);
            }
            check(sample.sweep().failedSweeps() == 0, "the monitor failed");
            check(
                    sample.ports().stream()
                                    .filter(port -> port.counters().isPresent())
                                    .count()
                            >= 2L * topology.links().size(),
                    "the monitor left ports unread");
            report("monitor", sample.sweep().duration().toNanos() / 1e6);
        }
    }
}
