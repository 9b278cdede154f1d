package io.ibmad.monitor;

import static io.ibmad.pma.Counter.SYMBOL_ERRORS;
import static io.ibmad.pma.Counter.XMIT_DATA_WORDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.ibmad.address.Lid;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.monitor.PortSample.Quality;
import io.ibmad.monitor.PortSample.State;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.CounterFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.PortId;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@link Watch} checks every rate at every step. These tests add what must be missing, and that it comes back. */
class RatesTest {
    private Watch watch = new Watch();
    private SimulatedFabric sim = watch.sim;

    @AfterEach
    void close() {
        watch.close();
    }

    private void use(SimulatedFabric other, UnaryOperator<MonitorBuilder> options) {
        watch.close();
        watch = new Watch(other, options);
        sim = other;
    }

    private static SimulatedFabric tree() {
        return SimulatedFabric.builder().fatTree(Watch.HOSTS, 4).build();
    }

    private SimulatedPort host(int index) {
        return watch.hosts.get(index);
    }

    private static boolean readsCounters(SentMad mad, Lid lid) {
        return mad.attributeId() == PortCountersExtended.TYPE.id()
                && mad.managementClass().equals(ManagementClass.PERFORMANCE)
                && mad.to().lid().equals(lid);
    }

    @Test
    void theSecondSampleHasEveryRate() {
        assertThat(watch.host(2).quality()).isEqualTo(Quality.BASELINE);
        assertThat(watch.host(2).xmitBytesPerSecond()).isEmpty();
        watch.step();

        assertThat(watch.allHaveRates()).isTrue();
        PortSample far = watch.of(host(2).peer().orElseThrow());
        assertThat(far.peer()).contains(watch.host(2).port());
        assertThat(far.rcvUtilization().orElseThrow()).isCloseTo(Watch.sentBy(2) / 25e9, withinPercentage(0.5));
        assertThat(watch.events).isEmpty();
    }

    @Test
    void aResetCostsOneRateAndNeverLowersTheTotal() {
        long before = watch.host(2).total(XMIT_DATA_WORDS).orElseThrow();
        host(2).resetCounters();
        watch.step();

        assertThat(watch.host(2).xmitBytesPerSecond()).isEmpty();
        assertThat(watch.host(2).total(XMIT_DATA_WORDS).orElseThrow() - before)
                .isCloseTo(Watch.sentBy(2) / 4, withinPercentage(1));
        assertThat(watch.events)
                .containsExactly(new MonitorEvent.CountersReset(watch.host(2).port()));
        watch.step();
        assertThat(watch.allHaveRates()).isTrue();
    }

    @Test
    void theFarEndRevealsAResetAfterWhichTrafficPassedTheOldValue() {
        host(2).resetCounters();
        watch.step(Duration.ofMillis(200));
        sim.advance(Duration.ofMillis(300));
        host(2).resetCounters();
        watch.step(Duration.ofMillis(700));

        assertThat(watch.host(2).quality()).isEqualTo(Quality.DISPUTED);
        assertThat(watch.host(2).discontinuities()).isEqualTo(2);
        watch.step();
        assertThat(watch.allHaveRates()).isTrue();
    }

    @Test
    void resetsAtAnyRhythmGiveNoWrongRate() {
        for (int i = 1; i < Watch.HOSTS; i++) {
            sim.set(CounterFault.resetEvery(host(i), Duration.ofMillis(100 + 300 * i)));
        }
        int rates = 0;
        for (int step = 0; step < 20; step++) {
            watch.step();
            rates += watch.host(7).xmitBytesPerSecond().isPresent() ? 1 : 0;
        }
        assertThat(rates).isBetween(9, 12);
    }

    @Test
    void narrowCountersGiveRatesUntilTheySaturateAndAgainAfterAReset() {
        use(
                SimulatedFabric.builder()
                        .devices(DeviceProfile.DDR)
                        .fatTree(Watch.HOSTS, 4)
                        .build(),
                options -> options);
        watch.step();
        assertThat(watch.allHaveRates()).isTrue();
        assertThat(watch.host(2).rate(Counter.XMIT_WAIT)).isEmpty();

        for (int i = 0; i < 2; i++) {
            watch.step(Duration.ofMinutes(3));
            assertThat(watch.host(2).deltas().orElseThrow().get(XMIT_DATA_WORDS))
                    .isInstanceOf(CounterDelta.Saturated.class);
            assertThat(watch.host(2).total(XMIT_DATA_WORDS)).isEmpty();
            assertThat(watch.host(2).rate(SYMBOL_ERRORS)).hasValue(0);
        }
        host(2).resetCounters();
        watch.step();
        watch.step();
        assertThat(watch.host(2).xmitBytesPerSecond()).isPresent();
    }

    @Test
    void aRebootIsAReset() {
        watch.interrupted.addAll(List.of(2, 3));
        host(3).node().reboot();
        watch.step();

        assertThat(watch.events)
                .contains(new MonitorEvent.CountersReset(watch.host(3).port()));
        watch.stepUntilAllHaveRates();
        watch.interrupted.clear();
        watch.stepUntilAllHaveRates();
    }

    @Test
    void swappedLidsAreFoundWithoutATrap() {
        use(tree(), MonitorBuilder::withoutTraps);
        Lid two = host(2).lid();
        Lid five = host(5).lid();
        sim.set(SubnetFault.lidsSwapped(host(2), host(5)));
        watch.step();

        assertThat(watch.host(2).counters()).isEmpty();
        assertThat(watch.host(2).failure().orElseThrow())
                .hasMessageContaining("now leads to port GUID " + host(5).guid());
        watch.stepUntilAllHaveRates();
        assertThat(watch.events)
                .containsExactlyInAnyOrder(
                        new MonitorEvent.LidChanged(watch.host(2).port(), two, five),
                        new MonitorEvent.LidChanged(watch.host(5).port(), five, two));
    }

    @Test
    void aSwapOrItsUndoingInMidSweepIsCaught() {
        SubnetFault swap = SubnetFault.lidsSwapped(host(2), host(3));
        Lid lid = host(2).lid();
        AtomicReference<Runnable> midSweep = new AtomicReference<>(() -> sim.set(swap));
        AtomicBoolean counted = new AtomicBoolean();
        sim.log().observe(mad -> {
            boolean pma = mad.managementClass().equals(ManagementClass.PERFORMANCE);
            boolean swapped = !host(2).lid().equals(lid);
            if (swapped ? counted.get() && !pma : pma) {
                midSweep.getAndSet(() -> {}).run();
            }
            counted.set(pma);
        });
        watch.step();
        assertThat(watch.host(2).quality()).isEqualTo(Quality.UNREAD);

        // Undone after the counters are read, and before the second check.
        counted.set(false);
        midSweep.set(() -> sim.clear(swap));
        watch.step();
        assertThat(host(2).lid()).isEqualTo(lid);
        assertThat(watch.host(2).quality()).isEqualTo(Quality.UNREAD);
        watch.stepUntilAllHaveRates();
    }

    @Test
    void aReadingThatNoLinkCouldHaveCarriedIsDiscarded() {
        watch.step();
        long total = watch.host(2).total(XMIT_DATA_WORDS).orElseThrow();
        Lid lid = host(2).lid();
        sim.set(MadFault.rewritten(reply -> {
                    PortCountersExtended.XMIT_DATA_WORDS.set(reply, ManagementClass.PERFORMANCE.dataOffset(), 1L << 50);
                    return reply;
                })
                .matching(mad -> readsCounters(mad, lid))
                .times(1));
        watch.step();
        assertThat(watch.host(2).quality()).isEqualTo(Quality.IMPLAUSIBLE);

        watch.step();
        assertThat(watch.host(2).xmitBytesPerSecond()).isPresent();
        assertThat(watch.host(2).total(XMIT_DATA_WORDS).orElseThrow() - total)
                .isCloseTo(2 * Watch.sentBy(2) / 4, withinPercentage(5));
    }

    @Test
    void countersThatReallyJumpedStartAnew() {
        host(2).setCounter(XMIT_DATA_WORDS, 1L << 63);
        watch.stepUntilAllHaveRates();
        assertThat(watch.host(2).total(XMIT_DATA_WORDS).orElseThrow()).isBetween(1L, 1L << 40);
    }

    @Test
    void aLidsNewOwnerIsAskedWhatItOffers() {
        SimulatedFabric mixed = tree();
        mixed.adapters().get(2).setProfile(DeviceProfile.DDR.withGarbage());
        use(mixed, options -> options);
        sim.set(SubnetFault.lidsSwapped(host(2), host(5)));
        watch.step();
        watch.stepUntil(() -> watch.host(5).counters().isPresent());

        assertThat(watch.host(5).total(Counter.XMIT_WAIT)).isPresent();
        assertThat(watch.host(2).total(Counter.XMIT_WAIT)).isEmpty();
    }

    @Test
    void afterAMissedSampleTheRateSpansTheGap() {
        sim.set(MadFault.lost()
                .at(host(4).node())
                .in(ManagementClass.PERFORMANCE)
                .times(1));
        watch.step();
        assertThat(watch.host(4).failure()).containsInstanceOf(MadTimeoutException.class);
        assertThat(watch.host(4).total(XMIT_DATA_WORDS)).isEmpty();

        watch.step();
        assertThat(watch.host(4).xmitBytesPerSecond()).isPresent();
        assertThat(watch.host(4).elapsed().orElseThrow()).isGreaterThan(Duration.ofSeconds(2));
    }

    @Test
    void aLostSmpCostsNoSample() {
        sim.set(MadFault.lost().in(ManagementClass.SUBNET).withProbability(0.3));
        for (int step = 0; step < 10; step++) {
            watch.step();
            assertThat(watch.allHaveRates()).isTrue();
        }
    }

    @Test
    void withoutSmpsByLidRatesGoOnAndASwapIsStillCaught() {
        sim.set(MadFault.lost().in(ManagementClass.SUBNET));
        for (int step = 0; step < 100; step++) {
            watch.step();
            assertThat(watch.allHaveRates()).isTrue();
            assertThat(watch.host(2).isConfirmed()).isTrue();
        }
        sim.set(SubnetFault.lidsSwapped(host(2), host(5)));
        watch.step();
        assertThat(watch.host(2).failure()).containsInstanceOf(NotFoundException.class);
        watch.stepUntilAllHaveRates();
    }

    @Test
    void whereNothingConfirmsALidItsRatesAreKeptAndMarked() {
        sim.set(MadFault.lost().matching(mad -> !mad.managementClass().equals(ManagementClass.PERFORMANCE)));
        watch.step();
        assertThat(watch.host(2).counters()).isPresent();
        assertThat(watch.host(2).deltas())
                .as("the first reading that nobody confirms")
                .isEmpty();
        for (int step = 0; step < 4; step++) {
            watch.step();
            assertThat(watch.allHaveRates()).isTrue();
            assertThat(watch.host(2).isConfirmed()).isFalse();
        }
    }

    @Test
    void aSlowSwitchDelaysNobodyAndIsStillRead() {
        SimulatedPort socket = host(7).peer().orElseThrow();
        sim.set(NodeFault.slow(socket.node(), Duration.ofMillis(110)));
        int readings = 0;
        for (int step = 0; step < 12; step++) {
            watch.step(Duration.ofMillis(100));
            assertThat(watch.host(2).xmitBytesPerSecond()).isPresent();
            assertThat(watch.last.sweep().duration()).isLessThan(Duration.ofMillis(1500));
            readings += watch.of(socket).counters().isPresent() ? 1 : 0;
        }
        assertThat(readings).isGreaterThanOrEqualTo(3);
    }

    @Test
    void aSeriesNeverMovesToASecondDeviceWithTheSameGuid() {
        watch.interrupted.addAll(List.of(0, 1));
        PortId watched = Watch.id(host(6));
        sim.set(NodeFault.duplicateGuid(host(1).node(), host(6).node()));
        host(1).node().reboot();
        for (int step = 0; step < 60; step++) {
            sim.advance(Watch.SECOND);
            PortSample port = watch.sample().port(watched).orElseThrow();
            port.xmitBytesPerSecond()
                    .ifPresent(rate -> assertThat(rate).isCloseTo((double) Watch.sentBy(6), withinPercentage(1)));
        }
        assertThat(watch.last.port(watched).orElseThrow().failure().orElseThrow())
                .hasMessageContaining("same GUID");
    }

    @Test
    void aLateReplyGivesDeltasButNoRate() {
        Lid lid = host(4).lid();
        sim.set(MadFault.late(Duration.ofMillis(300))
                .matching(mad -> readsCounters(mad, lid))
                .times(1));
        for (int step = 0; step < 2; step++) {
            watch.step();
            assertThat(watch.host(4).deltas()).isPresent();
            assertThat(watch.host(4).xmitBytesPerSecond()).isEmpty();
        }
        watch.step();
        assertThat(watch.allHaveRates()).isTrue();
    }

    @Test
    void deadNodesDelayNobodyAndComeBack() {
        List<Fault> faults = List.of(
                NodeFault.silent(host(4).node()),
                MadFault.lost().at(host(6).node()).in(ManagementClass.PERFORMANCE));
        faults.forEach(sim::set);
        for (int step = 0; step < 8; step++) {
            watch.step();
            assertThat(watch.host(4).counters()).isEmpty();
            assertThat(watch.host(6).counters()).isEmpty();
            assertThat(watch.host(5).xmitBytesPerSecond()).isPresent();
        }
        faults.forEach(sim::clear);
        watch.stepUntilAllHaveRates();
    }

    @Test
    void hostsBehindASilentSwitchKeepTheirRates() {
        SimulatedNode leaf = host(7).peer().orElseThrow().node();
        sim.set(NodeFault.silent(leaf));
        watch.stepUntil(() -> watch.host(7).state() == State.UNKNOWN);
        assertThat(watch.host(7).xmitBytesPerSecond()).isPresent();
    }

    @Test
    void aFailoverThatShufflesTheLidsLosesNothingButSamples() {
        sim.subnetManager().failOverTo(host(6));
        sim.set(SubnetFault.lidsReassigned());
        watch.stepUntilAllHaveRates();

        assertThat(watch.events).isNotEmpty().allMatch(MonitorEvent.LidChanged.class::isInstance);
        watch.stepUntil(() -> sim.subnetManager().subscriptionCount() == 1);
    }

    @Test
    void ratesGoOnWithoutASubnetManager() {
        sim.set(SubnetFault.managerFailed(Duration.ofSeconds(20)));
        for (int step = 0; step < 25; step++) {
            watch.step();
            assertThat(watch.allHaveRates()).isTrue();
        }
    }

    @Test
    void aFlapBetweenTwoSamplesIsAnEvent() {
        watch.interrupted.addAll(List.of(2, 3));
        CableFault pulled = CableFault.pulled(host(3));
        sim.set(pulled);
        sim.advance(Duration.ofMillis(10));
        sim.clear(pulled);
        watch.step();

        assertThat(watch.events)
                .contains(new MonitorEvent.LinkDowned(watch.host(3).port(), 1));
    }

    @Test
    void aDownPortStaysVisibleAndItsLostPeerForAnHour() {
        watch.interrupted.addAll(List.of(2, 3));
        SimulatedPort socket = host(3).peer().orElseThrow();
        Endpoint lost = watch.host(3).port();
        sim.set(CableFault.pulled(socket));
        watch.stepUntil(() -> watch.of(socket).state() == State.DOWN);

        assertThat(watch.host(3).state()).isEqualTo(State.DOWN);
        assertThat(watch.of(socket).total(Counter.LINK_DOWNED)).hasValue(1);
        assertThat(watch.events).contains(new MonitorEvent.StateChanged(lost, State.DOWN));
        watch.step(Duration.ofMinutes(61));
        watch.stepUntil(() -> watch.last.port(lost.id()).isEmpty());
        assertThat(watch.of(socket).peer()).contains(lost);
    }

    @Test
    void withoutTrapsTrafficShowsThatALinkIsBack() {
        use(tree(), options -> options.withoutTraps().rediscoverEvery(Duration.ofDays(1)));
        watch.interrupted.addAll(List.of(2, 3));
        CableFault pulled = CableFault.pulled(host(3));
        sim.set(pulled);
        watch.stepUntil(() -> watch.host(3).state() == State.DOWN);
        IntStream.range(0, 40).forEach(_ -> watch.step());
        sim.clear(pulled);
        watch.stepUntilAllHaveRates();
    }

    @Test
    void aTrapBringsADiscoveryLongBeforeTheTimer() {
        assertThat(watch.last.sweep().receivesTraps()).isTrue();
        host(2).node().setDescription("renamed");
        watch.stepUntil(() -> watch.host(2).port().name().equals("renamed"));
    }

    @Test
    void withoutTrapsTheTimerFindsAChange() {
        use(tree(), options -> options.withoutTraps().rediscoverEvery(Duration.ofSeconds(20)));
        host(2).node().setDescription("renamed");
        watch.stepUntil(() -> watch.host(2).port().name().equals("renamed"));
        assertThat(watch.last.sweep().number()).isGreaterThan(20);
    }

    @Test
    void whileTheLocalLinkIsDownEverySweepFails() {
        // The subnet manager is cut off with it, and that stops flows elsewhere too.
        IntStream.range(0, Watch.HOSTS).forEach(watch.interrupted::add);
        CableFault pulled = CableFault.pulled(sim.localPort());
        sim.set(pulled);
        watch.stepUntil(() -> watch.last.sweep().failedSweeps() == 10);
        assertThat(watch.last.ports()).allMatch(port -> port.counters().isEmpty());

        sim.clear(pulled);
        watch.stepUntilAllHaveRates();
        assertThat(watch.host(1).total(XMIT_DATA_WORDS).orElseThrow())
                .isCloseTo(host(1).counter(XMIT_DATA_WORDS), withinPercentage(1));
    }
}
