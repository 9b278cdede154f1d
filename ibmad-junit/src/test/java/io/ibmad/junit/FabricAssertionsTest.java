package io.ibmad.junit;

import static io.ibmad.junit.FabricAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.failure.MadStatus;
import io.ibmad.health.Health;
import io.ibmad.health.HealthReport;
import io.ibmad.health.check.Problem;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PortCounters;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Topology;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each assertion passes where it should, fails where it should, and says why. */
class FabricAssertionsTest {
    @RegisterExtension
    static final FabricExtension EXTENSION = new FabricExtension().openedWith(FabricBuilder::allowWrites);

    private final SimulatedFabric sim;
    private final Fabric fabric;
    private final SimulatedPort port;

    FabricAssertionsTest(SimulatedFabric sim, Fabric fabric) {
        this.sim = sim;
        this.fabric = fabric;
        port = sim.node(7).port(1);
    }

    private static void fails(ThrowingCallable assertion, String... words) {
        assertThatThrownBy(assertion).isInstanceOf(AssertionError.class).hasMessageContainingAll(words);
    }

    @Test
    void aWriteCountsThoughItIsLostAndASubscriptionDoesNot() {
        fabric.administration().subscribe(_ -> {});
        assertThat(sim.log()).hasNoWrites().hasNoTimeouts();

        sim.set(MadFault.lost().matching(mad -> mad.method().equals(Method.SET)).times(1));
        fabric.performance().reset(PortCounters.TYPE, port.lid(), 1);

        fails(assertThat(sim.log())::hasNoWrites, "no writes, but the log has 2");
        fails(assertThat(sim.log())::hasNoTimeouts, "no timeouts, but the log has 1");
    }

    @Test
    void aFaultThatIsAimedAmissHasNotStruck() {
        PlantedFault busy = sim.set(MadFault.busy().at(port.node()).times(2));
        fabric.perfCounters(8, 1);
        fails(assertThat(busy)::hasStruck, "never did", "node00006");

        fabric.perfCounters(7, 1);
        assertThat(busy).hasStruck().hasStruck(2);
        fails(() -> assertThat(busy).hasStruck(1), "Expected 1", "(2 strikes)");
    }

    @Test
    void cablingThatDiffersOrCouldNotBeSeenDoesNotMatch() {
        Topology plan = sim.topology();
        assertThat(fabric.discover()).matchesCablingOf(plan);

        sim.set(CableFault.degraded(port, LinkWidth.X1));
        sim.set(NodeFault.silent(sim.node(8)));
        fails(() -> assertThat(fabric.discover()).matchesCablingOf(plan), "Link narrower", "Node silent");
    }

    @Test
    void aLongListIsCutShortAndAPercentSignStaysText() {
        SimulatedFabric large = SimulatedFabric.fatTree(32);
        large.adapters().forEach(host -> host.setDescription("100%s"));
        Topology plan = large.topology();
        large.adapters().stream().skip(1).forEach(host -> large.set(CableFault.pulled(host.port(1))));

        fails(() -> assertThat(large.topology()).matchesCablingOf(plan), "100%s", "and 11 more");
    }

    @Test
    void aFindingIsAtBothEndsOfItsCableAndNowhereElse() {
        HealthReport before = new Health(fabric).run();
        assertThat(before).isHealthy();
        fails(() -> assertThat(before).hasFinding(Problem.DEGRADED_LINK), "Expected a finding of degraded-link");

        sim.set(CableFault.degraded(port, LinkWidth.X1));
        sim.subnetManager().sweep();
        HealthReport after = new Health(fabric).run();

        assertThat(after)
                .hasFinding(Problem.DEGRADED_LINK)
                .hasFinding(Problem.DEGRADED_LINK, port)
                .hasFinding(Problem.DEGRADED_LINK, port.peer().orElseThrow());
        fails(assertThat(after)::isHealthy, "node00006");
        fails(() -> assertThat(after).hasFinding(Problem.CREDIT_LOOP, port), "credit-loop");
        fails(
                () -> assertThat(after)
                        .hasFinding(Problem.DEGRADED_LINK, sim.node(8).port(1)),
                "node00007",
                "node00006");
    }

    @Test
    void aFabricThatCouldNotBeReadIsNotHealthy() {
        sim.set(MadFault.refused(MadStatus.INVALID_FIELD).in(ManagementClass.PERFORMANCE));

        fails(assertThat(new Health(fabric).only("errors").run())::isHealthy, "did not see everything:\n  errors: ");
    }

    @Test
    void aSaturatedOrUnsupportedCounterHasNoExactCount() {
        port.node().setProfile(DeviceProfile.SDR);
        assertThat(fabric.perfCounters(7, 1)).hasNoErrors().hasCount(Counter.SYMBOL_ERRORS, 0);

        port.setCounter(Counter.SYMBOL_ERRORS, 70_000);
        PerfCountersAssert counters = assertThat(fabric.perfCounters(7, 1));

        counters.hasAtLeast(Counter.SYMBOL_ERRORS, 65_535);
        fails(counters::hasNoErrors, "=65535+");
        fails(() -> counters.hasCount(Counter.SYMBOL_ERRORS, 65_535), "65535+");
        fails(() -> counters.hasAtLeast(Counter.SYMBOL_ERRORS, -1), "18446744073709551615");
        fails(() -> counters.hasCount(Counter.XMIT_WAIT, 0), "unsupported");
        fails(() -> counters.hasAtLeast(Counter.XMIT_WAIT, 0), "unsupported");
    }
}
