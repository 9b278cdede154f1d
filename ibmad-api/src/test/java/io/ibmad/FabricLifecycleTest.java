package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FabricLifecycleTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(64);

    private static Set<Thread> readers() {
        Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
        threads.removeIf(thread -> !thread.getName().startsWith("ibmad reader"));
        return threads;
    }

    @Test
    void closeWakesEveryCallerAndStopsAllSending() {
        sim.clock().hold();
        Fabric fabric = Fabric.open(sim.port());
        List<CompletableFuture<PerfCounters>> calls = IntStream.range(0, 20)
                .mapToObj(_ -> fabric.performance().countersAsync(new Lid(2), 1))
                .toList();
        sim.log().awaitCount(2);
        fabric.close();
        sim.clock().release();
        sim.advance(Duration.ofMinutes(1));

        assertThat(calls)
                .allSatisfy(call -> assertThatThrownBy(call::join).hasCauseInstanceOf(FabricClosedException.class));
        assertThat(sim.log().count()).isEqualTo(2);
        assertThatThrownBy(() -> fabric.perfCounters(2, 1)).isInstanceOf(FabricClosedException.class);
        fabric.close();
    }

    @Test
    void interruptionEndsOnlyThatCallAndKeepsTheStatus() throws InterruptedException {
        sim.clock().hold();
        try (Fabric fabric = Fabric.open(sim.port())) {
            AtomicReference<String> ending = new AtomicReference<>();
            Thread caller = Thread.ofVirtual().start(() -> {
                try {
                    fabric.perfCounters(2, 1);
                } catch (CallInterruptedException e) {
                    ending.set("interrupted " + Thread.currentThread().isInterrupted());
                }
            });
            sim.log().awaitCount(1);
            caller.interrupt();
            caller.join();
            sim.clock().release();
            assertThat(ending).hasValue("interrupted true");
            assertThat(fabric.perfCounters(3, 1).xmitBytes()).isInstanceOf(CounterValue.Exact.class);
            assertThat(sim.log().mads())
                    .filteredOn(mad -> mad.to().lid().value() == 2)
                    .hasSize(1);
        }
    }

    @Test
    void userCodeNeverRunsOnTheReader() {
        sim.clock().hold();
        try (Fabric fabric = Fabric.open(sim.port())) {
            // A blocking call in a dependent would deadlock the reader.
            CompletableFuture<PerfCounters> second =
                    fabric.performance().countersAsync(new Lid(2), 1).thenApply(_ -> fabric.perfCounters(3, 1));
            sim.clock().release();
            assertThat(second.join()).isNotNull();
        }
    }

    @Test
    void anAbandonedFabricIsReleasedAndItsReaderIsADaemon() throws InterruptedException {
        Set<Thread> before = readers();
        sim.clock().hold();
        CompletableFuture<PerfCounters> call =
                Fabric.open(sim.port()).performance().countersAsync(new Lid(2), 1);
        Set<Thread> started = readers();
        started.removeAll(before);
        Thread reader = started.iterator().next();
        assertThat(reader.isDaemon()).isTrue();

        System.gc();
        sim.clock().release();
        assertThat(call.join()).as("a call under way keeps it open").isNotNull();
        for (int i = 0; i < 100 && reader.isAlive(); i++) {
            System.gc();
            reader.join(100);
        }
        assertThat(reader.isAlive()).isFalse();
    }

    @Test
    void aTimeoutNamesTheTargetAndShowsTheCallSite() {
        sim.set(NodeFault.silent(sim.node(2)));
        try (Fabric fabric = Fabric.open(sim.port())) {
            assertThatThrownBy(() -> fabric.perfCounters(2, 1))
                    .isInstanceOf(MadTimeoutException.class)
                    .hasMessageContainingAll("LID 2", "3 attempts of 1000 ms", "Check that")
                    .hasStackTraceContaining(getClass().getName());
            assertThat(sim.clock().elapsed()).isEqualTo(Duration.ofSeconds(3));
        }
    }

    @Test
    void aPortWithNoSubnetManagerSaysSoInsteadOfTimingOut() {
        SimulatedFabric unmanaged =
                SimulatedFabric.builder().fatTree(4).withoutSubnetManager().build();
        try (Fabric fabric = Fabric.open(unmanaged.port())) {
            assertThatThrownBy(() -> fabric.perfCounters(2, 1))
                    .isInstanceOfSatisfying(
                            PortUnavailableException.class,
                            e -> assertThat(e.reason()).isEqualTo(PortUnavailableException.Reason.NO_SUBNET_MANAGER));
            assertThat(unmanaged.log().count()).isZero();
        }
    }

    @Test
    void argumentsOutOfRangeAreRefusedBeforeAnythingIsSent() {
        try (Fabric fabric = Fabric.open(sim.port())) {
            for (int lid : new int[] {-1, 0, 0xc000, 0xffff, 0x10002}) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> fabric.perfCounters(lid, 1))
                        .withMessageContaining("LID");
            }
            for (int port : new int[] {-1, 256}) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> fabric.perfCounters(2, port))
                        .withMessageContaining("port");
            }
            assertThatIllegalArgumentException()
                    .isThrownBy(() ->
                            fabric.performance().countersAsync(Lid.NONE, 1).join());
            assertThatIllegalArgumentException().isThrownBy(() -> LidPort.of(2, 255));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Fabric.builder().timeout(Duration.ofNanos(999_999)));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Fabric.builder().timeout(Duration.ofDays(30)));
            assertThat(sim.log().count()).isZero();
        }
    }

    @Test
    void thousandsOfCallsAtOnceEachGetTheirOwnAnswer() {
        IntStream.rangeClosed(1, 64).forEach(lid -> sim.node(lid).port(1).setCounter(Counter.SYMBOL_ERRORS, lid));
        try (Fabric fabric = Fabric.open(sim.port())) {
            List<CompletableFuture<PerfCounters>> calls = IntStream.range(0, 2000)
                    .mapToObj(i -> fabric.performance().countersAsync(new Lid(1 + i % 64), 1))
                    .toList();
            for (int i = 0; i < calls.size(); i++) {
                assertThat(calls.get(i).join().get(Counter.SYMBOL_ERRORS).exact())
                        .hasValue(1 + i % 64);
            }
            assertThat(sim.log().deepestQueue()).isLessThanOrEqualTo(2);
        }
    }
}
