package io.ibmad.benchmarks;

import static io.ibmad.benchmarks.Timing.check;
import static io.ibmad.benchmarks.Timing.millis;
import static io.ibmad.benchmarks.Timing.report;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import io.ibmad.CounterSweep;
import io.ibmad.Fabric;
import io.ibmad.address.LidPort;
import io.ibmad.monitor.Monitor;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.PortCounters;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Times the API with its default settings on the fabric at the first local port: {@code OnFabric WORK PORTS_FILE}. */
public final class OnFabric {
    private static final int GETS = 1000;
    private static final int CPU_WARM_UPS = 30;
    private static final int CPU_BATCHES = 3;
    private static final int CPU_BATCH = 10;

    private OnFabric() {}

    public static void main(String[] args) throws IOException {
        List<LidPort> ports = Files.readAllLines(Path.of(args[1])).stream()
                .map(line -> line.split(" ", 2))
                .map(words -> LidPort.of(Integer.parseInt(words[0]), Integer.parseInt(words[1])))
                .toList();
        try (Fabric fabric = Fabric.open()) {
            switch (args[0]) {
                case "get" -> get(fabric, ports.getFirst());
                case "sweep" -> sweep(fabric, ports);
                case "monitor" -> monitor(fabric, ports);
                default -> throw new IllegalArgumentException("unknown work: " + args[0]);
            }
        }
    }

    private static void get(Fabric fabric, LidPort port) {
        double[] millis = millis(8, 5, () -> {
            for (int i = 0; i < GETS; i++) {
                fabric.performance().get(PortCounters.TYPE, port.lid(), port.port());
            }
        });
        report("get", Arrays.stream(millis).map(each -> each * 1000 / GETS).toArray());
    }

    private static void sweep(Fabric fabric, List<LidPort> ports) {
        CounterSweep sweep = fabric.performance().sweep(ports);
        report("sweep", millis(5, 11, () -> check(sweep.run().failures().isEmpty(), "ports failed")));

        CounterTable table = new CounterTable(ports.size());
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        sweep.runInto(table);
        long before = threads.getTotalThreadAllocatedBytes();
        sweep.runInto(table);
        report("runInto.bytes", (double) (threads.getTotalThreadAllocatedBytes() - before));
    }

    /** The processor time of the whole process for one sweep, so that collecting its garbage counts too. */
    private static void monitor(Fabric fabric, List<LidPort> ports) {
        CounterSweep sweep = fabric.performance().sweep(ports);
        report("sweep.cpu", cpuMillis(() -> check(sweep.run().failures().isEmpty(), "ports failed")));
        try (Monitor monitor =
                Monitor.builder(fabric).interval(Duration.ofMillis(500)).start()) {
            report("monitor.cpu", cpuMillis(() -> {
                try {
                    check(monitor.next(monitor.latest()).sweep().failure().isEmpty(), "a sweep failed");
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }));
            long measured = monitor.latest().ports().stream()
                    .filter(port -> port.isConfirmed() && port.deltas().isPresent())
                    .count();
            check(measured == ports.size(), "the monitor left ports unread or unconfirmed");
        }
    }

    /** The mean of each batch of runs, since the system counts processor time in coarse ticks. */
    private static double[] cpuMillis(Runnable work) {
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        repeat(CPU_WARM_UPS, work);
        double[] means = new double[CPU_BATCHES];
        for (int batch = 0; batch < CPU_BATCHES; batch++) {
            long start = system.getProcessCpuTime();
            repeat(CPU_BATCH, work);
            means[batch] = (system.getProcessCpuTime() - start) / 1e6 / CPU_BATCH;
        }
        return means;
    }

    private static void repeat(int times, Runnable work) {
        for (int i = 0; i < times; i++) {
            work.run();
        }
    }
}
