package io.ibmad.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.SimulatedFabric;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class MemoryTest {
    private static final int SWEEPS = 2_000;

    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(16, 8).build();

    @Test
    void memoryIsFlatWhileACableFlapsAndNobodyReads() {
        sim.set(CableFault.flapping(sim.node(5).port(1), Duration.ofSeconds(7), Duration.ofSeconds(2)));
        try (Fabric fabric = Fabric.open(sim.port());
                Monitor monitor = Monitor.builder(fabric).interval(Watch.SECOND).start()) {
            // By then the simulator's own log is full.
            long before = heapAfter(SWEEPS, monitor);
            assertThat(sim.log().count()).isGreaterThan(200_000);

            // Keeping just 32 bytes for each port and sweep would add over 4 MB.
            assertThat(heapAfter(2 * SWEEPS, monitor) - before).isLessThan(2_000_000);
        }
    }

    private long heapAfter(int sweeps, Monitor monitor) {
        while (monitor.latest().sweep().number() < sweeps) {
            sim.clock().awaitSleepers(1);
            sim.advance(Watch.SECOND);
        }
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
