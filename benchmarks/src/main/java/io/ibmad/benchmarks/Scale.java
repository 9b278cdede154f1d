package io.ibmad.benchmarks;

import static io.ibmad.benchmarks.Timing.check;
import static io.ibmad.benchmarks.Timing.millis;
import static io.ibmad.benchmarks.Timing.report;

import io.ibmad.Fabric;
import io.ibmad.failure.Outcome;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Topology;
import java.util.Arrays;

/** Times the test kit and the library on the largest fabric, on a tenth of it, and on a small one. Give it -Xmx2g. */
public final class Scale {
    /** With their switches, these take 48,117 LIDs. */
    private static final int MOST_HOSTS = 44_300;

    private Scale() {}

    public static void main(String[] args) {
        long start = System.nanoTime();
        int largePorts = buildDiscoverAndSweep(MOST_HOSTS);
        report("large.cold.ms", (System.nanoTime() - start) / 1e6);

        int tenthPorts = buildDiscoverAndSweep(MOST_HOSTS / 10);
        double tenth = medianMillis(1, 7, () -> buildDiscoverAndSweep(MOST_HOSTS / 10));
        double large = medianMillis(0, 3, () -> buildDiscoverAndSweep(MOST_HOSTS));
        report("large.ports", largePorts);
        report("large.ms", large);
        report("tenth.ports", tenthPorts);
        report("tenth.ms", tenth);
        report("cost.per.port.ratio", (large / largePorts) / (tenth / tenthPorts));
        report("small.ready.ms", medianMillis(200, 101, Scale::buildAndAsk));
    }

    private static double medianMillis(int warmUps, int runs, Runnable work) {
        return Arrays.stream(millis(warmUps, runs, work)).sorted().toArray()[runs / 2];
    }

    /** Returns how many ports it read. */
    private static int buildDiscoverAndSweep(int hosts) {
        SimulatedFabric sim = SimulatedFabric.fatTree(hosts);
        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology topology = fabric.discover();
            check(topology.nodes().size() == sim.nodes().size(), "nodes are missing");
            long read = fabric.perfCounters(topology).values().stream()
                    .filter(Outcome.Success.class::isInstance)
                    .count();
            check(read == 2L * topology.links().size(), "ports are missing");
            return (int) read;
        }
    }

    private static void buildAndAsk() {
        try (Fabric fabric = Fabric.open(SimulatedFabric.fatTree(64).port())) {
            fabric.perfCounters(64, 1);
        }
    }
}
