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
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        try (Sampler sampler = builder.sampler()) {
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
    void theLossOfTheAdapterEndsItWithTheCauseAndLeavesNoCounters() {
        List<Object> heard = new CopyOnWriteArrayList<>();
        try (Monitor monitor = start();
                var _ = monitor.subscribe(heard::add, heard::add)) {
            sim.advance(Duration.ofMillis(1500));
            sim.set(NodeFault.adapterRemoved(sim.localPort().node()));
            sim.advance(Duration.ofMinutes(10));

            FabricSample last = monitor.latest();
            assertThat(last.sweep().failure()).containsInstanceOf(PortUnavailableException.class);
            assertThat(last.ports())
                    .isNotEmpty()
                    .allMatch(port -> port.counters().isEmpty());
            assertThat(heard).hasSize(4).endsWith(last, last.sweep().failure().orElseThrow());
            assertThatThrownBy(() -> monitor.next(last)).isInstanceOf(PortUnavailableException.class);
        }
    }

    @Test
    void listenersLearnThatItWasClosedUnlessTheyLeftFirst() {
        List<RuntimeException> ends = new CopyOnWriteArrayList<>();
        Monitor monitor = start();
        var _ = monitor.subscribe(_ -> {}, ends::add);
        monitor.subscribe(_ -> {}, ends::add).close();
        monitor.close();
        sim.advance(SECOND);

        assertThat(ends).singleElement().hasToString("java.lang.IllegalStateException: the monitor is closed");
    }

    @Test
    void theFarEndsOfChosenPortsAreReadButNotShown() throws InterruptedException {
        SimulatedPort far = sim.node(2).port(1).peer().orElseThrow();
        try (Monitor monitor = Monitor.builder(fabric)
                .interval(SECOND)
                .only(port -> port.lid().value() == 2)
                .start()) {
            far.addToCounter(Counter.LINK_DOWNED, 1);
            far.addToCounter(Counter.RCV_DATA_WORDS, 100_000_000);
            FabricSample sample = monitor.next(monitor.latest());

            assertThat(sample.ports()).extracting(PortSample::quality).containsExactly(PortSample.Quality.DISPUTED);
            assertThat(sample.port(Watch.id(far))).isEmpty();
            assertThat(sample.events()).isEmpty();
        }
    }

    @Test
    void portsFromAPortsReportAreNotWatchedTwiceAfterADiscovery(@TempDir Path folder) throws IOException {
        Topology discovered = fabric.discover();
        Path file = folder.resolve("ports");
        TopologyFile.write(discovered, file, TopologyText::portsReport);
        try (Monitor monitor =
                Monitor.builder(fabric).startingFrom(TopologyFile.read(file)).start()) {
            int ports = monitor.latest().ports().size();
            sim.advance(Duration.ofMinutes(6));

            assertThat(monitor.latest().ports())
                    .hasSize(ports)
                    .allMatch(port -> discovered.port(port.port().id()).isPresent());
        }
    }

    @Test
    void anIntervalOfZeroIsRefused() {
        assertThatThrownBy(() -> Monitor.builder(fabric).interval(Duration.ZERO))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
