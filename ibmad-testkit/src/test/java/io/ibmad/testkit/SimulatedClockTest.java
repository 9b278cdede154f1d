package io.ibmad.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SimulatedClockTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(4);
    private final SimulatedClock clock = sim.clock();
    private final Wire wire = new Wire(sim);

    @Test
    void waitingJumpsToTheResponseTheTimeoutOrTheDeadline() {
        assertThat(wire.counters(2, 1)).isNotNull();
        assertThat(clock.nanos()).isEqualTo(50_000);

        assertThat(wire.counters(999, 1)).isNull();
        assertThat(clock.elapsed()).isEqualTo(Duration.ofSeconds(3).plusNanos(50_000));

        assertThat(wire.transport.receive(new Delivery(), 7_000_000_000L)).isFalse();
        assertThat(clock.elapsed()).hasSeconds(7);
    }

    @Test
    void aWakeWinsOverAJump() {
        wire.send(wire.pma(Method.GET, 0x12, 1), 999);
        wire.transport.wake();

        assertThat(wire.transport.receive(new Delivery(), 1_000_000_000)).isFalse();
        assertThat(clock.nanos()).isZero();
    }

    @Test
    void aHeldClockKeepsARequestInFlightUntilItIsAdvanced() {
        clock.hold();
        CompletableFuture<Boolean> answered = CompletableFuture.supplyAsync(() -> wire.counters(2, 1) != null);
        sim.log().awaitCount(1);

        sim.advance(Duration.ofNanos(49_999));
        assertThat(sim.log().inFlight()).isOne();

        clock.release();
        assertThat(answered.join()).isTrue();
    }

    @Test
    void closingEndsAnEndlessWait() {
        clock.hold();
        CompletableFuture<Boolean> received = CompletableFuture.supplyAsync(() -> {
            wire.send(wire.pma(Method.GET, 0x12, 1), 2);
            return wire.transport.receive(new Delivery(), Timekeeper.NEVER);
        });
        sim.log().awaitCount(1);

        wire.transport.close();

        assertThat(received.exceptionally(_ -> false).join()).isFalse();
        assertThat(sim.log().inFlight()).isZero();
    }

    @Test
    void anHourGivesATimerEveryTurn() throws InterruptedException {
        AtomicInteger samples = new AtomicInteger();
        Thread monitor = Thread.ofPlatform().start(() -> {
            try {
                for (long second = 1; ; second++) {
                    clock.sleepUntil(second * 1_000_000_000);
                    if (wire.counters(2, 1) != null && clock.elapsed().toSeconds() == second) {
                        samples.incrementAndGet();
                    }
                }
            } catch (InterruptedException e) {
                // Stopped by the test.
            }
        });
        clock.awaitSleepers(1);

        sim.advance(Duration.ofHours(1));

        assertThat(samples).hasValue(3_600);
        monitor.interrupt();
        monitor.join();
    }

    @Test
    void inRealTimeTheClockMovesByItself() throws InterruptedException {
        SimulatedFabric real = SimulatedFabric.demoInRealTime();
        long before = System.nanoTime();

        real.clock().sleepUntil(real.clock().nanos() + 2_000_000);

        assertThat(System.nanoTime() - before).isGreaterThanOrEqualTo(2_000_000);
        assertThat(new Wire(real).counters(2, 1)).isNotNull();
    }
}
