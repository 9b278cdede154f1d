package io.ibmad.monitor;

import static io.ibmad.monitor.Watch.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MonitorTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(8);
    private final Fabric fabric = Fabric.open(sim.port());

    @AfterEach
    void close() {
        fabric.close();
    }

    private Monitor start() {
        Monitor monitor =
                Monitor.builder(fabric).interval(SECOND).withoutTraps().start();
        sim.clock().awaitSleepers(1);
        return monitor;
    }

    @Test
    void aBusyListenerSkipsSamplesButNoEventsAndDelaysNobody() throws InterruptedException {
        BlockingQueue<FabricSample> heard = new LinkedBlockingQueue<>();
        Semaphore proceed = new Semaphore(0);
        try (Monitor monitor = start();
                var _ = monitor.subscribe(sample -> {
                    heard.add(sample);
                    proceed.acquireUninterruptibly();
                })) {
            Instant first = heard.take().sweep().time();
            sim.node(2).port(1).addToCounter(Counter.LINK_DOWNED, 2);
            sim.advance(Duration.ofMillis(60_500));
            proceed.release(2);

            FabricSample next = heard.take();
            assertThat(next.sweep().number()).isEqualTo(61);
            assertThat(next.sweep().time()).isEqualTo(first.plusSeconds(60));
            assertThat(next.events()).singleElement().isInstanceOf(MonitorEvent.LinkDowned.class);
            assertThat(monitor.latest().events()).isEmpty();
            assertThat(monitor.age(next)).isBetween(Duration.ofMillis(450), Duration.ofMillis(550));
        }
    }

    @Test
    void aNodeThatHasJustDiedIsLeftBehindBeforeItsRetries() {
        MonitorBuilder builder = Monitor.builder(fabric).interval(SECOND).withoutTraps();
        try (Sampler sampler = builder.sampler(builder.rediscovery())) {
            sampler.sample();
            sim.set(NodeFault.silent(sim.node(3)));
            sim.set(MadFault.lost().at(sim.node(4)).in(ManagementClass.PERFORMANCE));
            FabricSample sample = sampler.sample();

            assertThat(sample.ports())
                    .filteredOn(port -> port.failure().isPresent())
                    .allMatch(port -> port.failure().orElseThrow().problem().contains("deadline"))
                    .extracting(port -> port.lid().value())
                    .containsExactlyInAnyOrder(3, 4);
        }
    }

    @Test
    void closingStopsAllSendingAndGivesUpTheTraps() {
        Monitor monitor = Monitor.builder(fabric).start();
        assertThat(sim.subnetManager().subscriptionCount()).isEqualTo(1);
        monitor.close();
        long sent = sim.log().count();
        sim.advance(Duration.ofMinutes(10));

        assertThat(sim.log().count()).isEqualTo(sent);
        assertThat(sim.subnetManager().subscriptionCount()).isZero();
        assertThatThrownBy(() -> monitor.next(monitor.latest())).hasMessage("the monitor is closed");
    }

    @Test
    void theLossOfTheAdapterEndsItWithTheCause() {
        try (Monitor monitor = start()) {
            FabricSample first = monitor.latest();
            sim.set(NodeFault.adapterRemoved(sim.localPort().node()));
            sim.advance(SECOND);

            assertThatThrownBy(() -> monitor.next(first)).isInstanceOf(PortUnavailableException.class);
        }
    }

    @Test
    void anIntervalOfZeroIsRefused() {
        assertThatThrownBy(() -> Monitor.builder(fabric).interval(Duration.ZERO))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
