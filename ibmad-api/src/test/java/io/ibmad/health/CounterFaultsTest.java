package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Thresholds;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.CounterFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.Flow;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.testkit.device.DeviceProfile;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CounterFaultsTest extends Checkup {
    private static void nothing() {}

    @Test
    void errorsCountOnlyAboveTheirThreshold() {
        host(4).setCounter(Counter.SYMBOL_ERRORS, 10);
        assertThat(faults(check())).isEmpty();

        host(4).setCounter(Counter.SYMBOL_ERRORS, 11);
        assertAtCable(only(Problem.ERROR_COUNTERS, check()), host(4));
        assertThat(faults(check(health -> health.thresholds(Thresholds.DEFAULT.with(Counter.SYMBOL_ERRORS, 11)))))
                .isEmpty();
    }

    @Test
    void whatRebootsAndTrafficLeaveBehindIsNoFault() {
        for (SimulatedPort port : sim.node("leaf0001").ports()) {
            port.setCounter(Counter.LINK_DOWNED, 62);
            port.setCounter(Counter.XMIT_DISCARDS, 194);
            port.setCounter(Counter.RCV_SWITCH_RELAY_ERRORS, 3917);
            port.setCounter(Counter.XMIT_WAIT, 13_173_482_022L);
            port.setNarrowCounter(Counter.XMIT_DATA_WORDS, -1);
            sim.set(CounterFault.congested(port, 4000));
        }
        assertThat(watch(CounterFaultsTest::nothing).findings())
                .extracting(Finding::problem)
                .containsExactly(Problem.IPOIB_GROUP);
    }

    @Test
    void aSaturatedErrorCounterWarnsWhateverItsThreshold() {
        host(4).node().setProfile(DeviceProfile.DDR);
        host(4).setCounter(Counter.XMIT_DATA_WORDS, -1);
        assertThat(check().findings(Severity.NOTE)).extracting(Finding::problem).contains(Problem.SATURATED_COUNTERS);

        host(4).setCounter(Counter.LINK_DOWNED, -1);
        assertAtCable(only(Problem.SATURATED_COUNTERS, check(health -> health.thresholds(Thresholds.NONE))), host(4));
    }

    @Test
    void aBusyHealthyFabricIsSilentThoughItsCountersAreReset() {
        sim.start(Flow.between(host(1).node(), host(13).node(), 5_000_000_000L));
        host(1).setCounter(Counter.SYMBOL_ERRORS, 5);
        HealthReport report = watch(CounterFaultsTest::nothing, host(1)::resetCounters);

        assertThat(faults(report)).isEmpty();
        assertThat(report.stages()).allMatch(stage -> stage.coverage() == Stage.Coverage.COMPLETE);
    }

    @Test
    void cablesAreRankedByFlapsAndThenByErrors() {
        sim.set(CounterFault.growing(uplink(1, 1), Counter.SYMBOL_ERRORS, 5));
        sim.set(CounterFault.growing(uplink(3, 2), Counter.SYMBOL_ERRORS, 50));
        sim.set(CounterFault.growing(host(2), Counter.RCV_REMOTE_PHYSICAL_ERRORS, 5));
        Fault pulled = CableFault.pulled(host(11));
        List<Finding> faults = faults(watch(CounterFaultsTest::nothing, () -> {
            sim.set(pulled);
            sim.clear(pulled);
        }));

        assertThat(faults)
                .extracting(Finding::problem)
                .containsExactly(Problem.FLAPPING_LINK, Problem.GROWING_ERRORS, Problem.GROWING_ERRORS);
        assertAtCable(faults.get(0), host(11));
        assertAtCable(faults.get(1), uplink(3, 2));
        assertAtCable(faults.get(2), uplink(1, 1));
    }

    @Test
    void aFlappingLinkIsFoundThoughItWasDownAtFirst() {
        Fault pulled = CableFault.pulled(host(11));
        sim.set(pulled);
        HealthReport report = watch(() -> {
            sim.clear(pulled);
            sim.set(pulled);
        });
        assertThat(ids(only(Problem.FLAPPING_LINK, report)))
                .containsExactly(id(host(11).peer().orElseThrow()));
    }

    @Test
    void aCablePulledMeanwhileIsOneFinding() {
        assertAtCable(only(Problem.FLAPPING_LINK, watch(() -> sim.set(CableFault.pulled(host(11))))), host(11));
    }

    @ParameterizedTest
    @ValueSource(strings = {"leaf0002", "spine0003"})
    void aSwitchThatRestartsOrDiesIsOneFinding(String name) {
        assertThat(only(Problem.FLAPPING_LINK, watch(sim.node(name)::reboot)).summary())
                .contains(name);
        assertThat(only(Problem.FLAPPING_LINK, watch(() -> sim.set(NodeFault.switchedOff(sim.node(name)))))
                        .summary())
                .contains(name);
    }

    @Test
    void dropsAtManyPortsAreOneFinding() {
        sim.node("spine0001").ports().stream()
                .limit(4)
                .forEach(port -> sim.set(CounterFault.growing(port, Counter.XMIT_DISCARDS, 3)));
        assertThat(only(Problem.GROWING_ERRORS, watch(CounterFaultsTest::nothing))
                        .ports())
                .hasSize(4);
    }

    @Test
    void swappedLidsInventNoGrowth() {
        host(3).setCounter(Counter.SYMBOL_ERRORS, 9);
        HealthReport report = watch(() -> sim.set(SubnetFault.lidsSwapped(host(3), host(8))));

        assertThat(faults(report)).isEmpty();
        assertThat(stage("growth", report).summary()).contains("2 ports missed");
    }

    @Test
    void congestedPortsAreRanked() {
        sim.set(CounterFault.congested(uplink(0, 1), 2e7));
        sim.set(CounterFault.congested(uplink(2, 1), 9e7));
        assertThat(ids(only(Problem.CONGESTION, watch(CounterFaultsTest::nothing))))
                .containsExactly(id(uplink(2, 1)), id(uplink(0, 1)));
    }

    @Test
    void countersThatStandStillWhileThePeerSendsAreFound() {
        sim.start(Flow.between(host(1).node(), host(13).node(), 1_000_000));
        sim.set(CounterFault.stuck(host(13)));
        assertThat(ids(only(Problem.FROZEN_COUNTERS, watch(CounterFaultsTest::nothing))))
                .containsExactly(id(host(13)));
    }
}
