package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.pma.PerfCounters;
import io.ibmad.testkit.SimulatedFabric;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Calls that meet a close, an interrupt or another thread at the worst moment. The held clock arranges the meeting. */
@Timeout(60)
class RacesTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(8);
    private final Fabric fabric = Fabric.open(sim.node(2).open());

    @AfterEach
    void close() {
        sim.clock().release();
        fabric.close();
    }

    @Test
    void aThreadThatHelpsCompleteAFutureDoesNotInterruptItsDependents() {
        sim.clock().hold();
        CompletableFuture<PerfCounters> first = fabric.performance().countersAsync(new Lid(3), 1);
        CompletableFuture<PerfCounters> second = first.thenApply(_ -> {
            // Like a thread that wakes in join(), this one runs whatever else depends on the future.
            CompletableFuture.runAsync(() -> first.cancel(true)).join();
            return fabric.perfCounters(4, 1);
        });
        sim.clock().release();
        assertThat(second.join()).isNotNull();
    }

    @Test
    void closeEndsOtherCallsBeforeItWaitsForTheAdministrator() throws InterruptedException {
        fabric.administration().subscribe(_ -> {});
        CompletableFuture<PerfCounters> call =
                awaitSending(() -> fabric.performance().countersAsync(new Lid(3), 1));
        Thread closer = awaitSending(() -> Thread.ofVirtual().start(fabric::close));

        assertThatThrownBy(() -> call.get(10, TimeUnit.SECONDS)).hasCauseInstanceOf(FabricClosedException.class);
        assertThatThrownBy(() -> fabric.perfCounters(4, 1)).isInstanceOf(FabricClosedException.class);
        sim.clock().release();
        closer.join();
        assertThat(sim.subnetManager().subscriptionCount()).isZero();
    }

    @Test
    void aSecondCloserWaitsUntilTheSubscriptionHasEnded() throws InterruptedException {
        fabric.administration().subscribe(_ -> {});
        var _ = awaitSending(() -> Thread.ofVirtual().start(fabric::close));
        Thread second = Thread.ofPlatform().start(fabric::close);
        while (second.getState() == Thread.State.RUNNABLE) {
            Thread.onSpinWait();
        }
        assertThat(second.getState()).isEqualTo(Thread.State.WAITING);
        sim.clock().release();
        second.join();
        assertThat(sim.subnetManager().subscriptionCount()).isZero();
    }

    @Test
    void closeUndoesASubscriptionWhoseCallWasInterrupted() throws InterruptedException {
        Thread subscriber = awaitSending(() -> Thread.ofVirtual()
                .uncaughtExceptionHandler((_, _) -> {})
                .start(() -> fabric.administration().subscribe(_ -> {})));
        subscriber.interrupt();
        subscriber.join();
        sim.clock().release();
        sim.advance(Duration.ofSeconds(1));
        assertThat(sim.subnetManager().subscriptionCount()).isOne();

        fabric.close();
        assertThat(sim.subnetManager().subscriptionCount()).isZero();
    }

    /** Starts something, and returns once its first MAD is in flight. */
    private <T> T awaitSending(Supplier<T> start) {
        sim.clock().hold();
        long sent = sim.log().count();
        T started = start.get();
        sim.log().awaitCount(sent + 1);
        return started;
    }
}
