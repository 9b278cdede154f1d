package io.ibmad.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.junit.FabricExtension;
import io.ibmad.monitor.Monitor;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.Port;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.search.Search;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FabricExtension.class)
class FabricMetricsTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
    private final SimulatedFabric sim;
    private final SimulatedPort port;

    @AutoClose
    private final Monitor monitor;

    @AutoClose
    private final FabricMetrics metrics;

    FabricMetricsTest(SimulatedFabric sim, Fabric fabric) {
        this.sim = sim;
        port = sim.node(2).port(1);
        monitor = Monitor.builder(fabric)
                .interval(SECOND)
                .withoutTraps()
                .rediscoverEvery(Duration.ofSeconds(30))
                .start();
        metrics = new FabricMetrics(monitor);
        metrics.bindTo(registry);
    }

    private Search find(String name, SimulatedPort of) {
        return registry.find("ibmad.port." + name).tags("guid", of.node().guid().toString(), "port", "" + of.number());
    }

    private void sweepUntil(BooleanSupplier condition) {
        for (int sweeps = 0; !condition.getAsBoolean(); sweeps++) {
            assertThat(sweeps).isLessThan(200);
            sim.advance(SECOND);
        }
    }

    @Test
    void bytesAreFourTimesWordsAndSurviveAReset() {
        port.addToCounter(Counter.XMIT_DATA_WORDS, 1000);
        sim.advance(SECOND);
        port.setCounter(Counter.XMIT_DATA_WORDS, 10);
        sim.advance(SECOND);

        assertThat(find("xmit", port).functionCounter().count()).isEqualTo(4040);
        assertThat(find("discontinuities", port).functionCounter().count()).isEqualTo(1);
        assertThat(find("xmit.utilization", port).gauge()).isNull();
    }

    @Test
    void aSaturatedCounterIsFlaggedInsteadOfStandingStill() {
        port.setCounter(Counter.SYMBOL_ERRORS, -1);
        sim.advance(SECOND);

        assertThat(find("symbol.errors", port).meters()).isEmpty();
        assertThat(find("symbol.errors.saturated", port).gauge().value()).isEqualTo(1);
    }

    @Test
    void aLostPortKeepsItsStateAndLosesItsCountersUntilItReturns() {
        CableFault pulled = CableFault.pulled(port);
        sim.set(pulled);
        sweepUntil(() -> find("up", port).gauge().value() == 0);

        assertThat(find("xmit", port).meters()).isEmpty();
        assertThat(find("sampled", port).gauge().value()).isZero();
        assertThat(find("up", port.peer().orElseThrow()).gauge().value()).isZero();
        assertThat(find("info", port.peer().orElseThrow()).gauge().getId().getTag("peer.node"))
                .isEqualTo(port.node().description());
        sim.clear(pulled);
        sweepUntil(() -> !find("xmit", port).meters().isEmpty());
    }

    @Test
    void readingSendsNothingAndAMonitorThatHasEndedLeavesNoMetersOfPorts() {
        assertThat(find("xmit", port).functionCounter().count()).isZero();
        monitor.close();
        long sent = sim.log().count();
        sim.advance(Duration.ofSeconds(10));

        assertThat(registry.getMeters())
                .noneMatch(meter -> meter.getId().getName().startsWith("ibmad.port."));
        assertNoMeterReadsNan();
        assertThat(registry.get("ibmad.monitor.up").gauge().value()).isZero();
        assertThat(registry.get("ibmad.sweep.age").timeGauge().value(TimeUnit.SECONDS))
                .isBetween(10.0, 11.0);
        assertThat(sim.log().count()).isEqualTo(sent);
    }

    @Test
    void aStuckMonitorLosesItsStaleMetersUntilItGoesOn(Fabric fabric) {
        metrics.close();
        AtomicBoolean sticks = new AtomicBoolean();
        Predicate<Port> chosen = each -> {
            if (sticks.getAndSet(false)) {
                assertThatCode(() -> sim.clock()
                                .sleepUntil(sim.clock().nanos()
                                        + Duration.ofMinutes(1).toNanos()))
                        .doesNotThrowAnyException();
            }
            return !each.node().isSwitch();
        };
        try (Monitor stuck = Monitor.builder(fabric)
                        .interval(SECOND)
                        .rediscoverEvery(SECOND)
                        .only(chosen)
                        .start();
                FabricMetrics ofStuck = new FabricMetrics(stuck)) {
            ofStuck.bindTo(registry);
            sticks.set(true);
            sim.advance(Duration.ofSeconds(30));

            assertThat(registry.get("ibmad.monitor.up").gauge().value()).isZero();
            assertThat(find("xmit", port).meters()).isEmpty();
            assertNoMeterReadsNan();
            sweepUntil(() -> !find("xmit", port).meters().isEmpty());
        }
    }

    private void assertNoMeterReadsNan() {
        assertThat(registry.getMeters())
                .allSatisfy(meter -> assertThat(meter.measure()).noneMatch(each -> Double.isNaN(each.getValue())));
    }

    @Test
    void closingRemovesEveryMeter() {
        assertThat(registry.getMeters()).isNotEmpty();
        metrics.close();
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void twoFabricsShareARegistryOnlyUnderTagsOfTheirOwn() {
        SimulatedFabric other = SimulatedFabric.fatTree(4);
        try (Fabric fabric = Fabric.open(other.port());
                Monitor second = Monitor.builder(fabric).interval(SECOND).start()) {
            assertThatThrownBy(() -> new FabricMetrics(second).bindTo(registry))
                    .hasMessageContaining("give each FabricMetrics a tag");
            metrics.close();
            try (FabricMetrics storage = new FabricMetrics(second, Tags.of("fabric", "storage"))) {
                try (FabricMetrics compute = new FabricMetrics(monitor, Tags.of("fabric", "compute"))) {
                    compute.bindTo(registry);
                    storage.bindTo(registry);
                    other.advance(Duration.ofMillis(3500));

                    assertThat(registry.get("ibmad.sweeps")
                                    .tag("fabric", "compute")
                                    .functionCounter()
                                    .count())
                            .isEqualTo(1);
                }
                assertThat(registry.get("ibmad.sweeps").functionCounter().count())
                        .isEqualTo(4);
            }
        }
    }

    @Test
    void aTagThatALabelWouldOverwriteIsRefusedBeforeAnyMeterIsMade() {
        metrics.close();

        assertThatThrownBy(() -> new FabricMetrics(monitor, Tags.of("port", "mlx5_0")).bindTo(registry))
                .hasMessageContaining("the tag \"port\"");
        assertThat(registry.getMeters()).isEmpty();
    }
}
