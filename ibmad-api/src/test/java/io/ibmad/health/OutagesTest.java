package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.health.Stage.Coverage;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Verdict;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.CounterFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What cannot be read is never healthy, and only what failed is blamed. */
class OutagesTest extends Checkup {
    private static void nothing() {}

    private static void assertUnreadWithoutBlame(HealthReport report) {
        assertThat(faults(report)).isEmpty();
        assertThat(report.isComplete()).isFalse();
        assertThat(report.isHealthy()).isFalse();
    }

    private static Finding notAsked(HealthReport report) {
        assertUnreadWithoutBlame(report);
        assertThat(report.findings(Problem.NOT_ASKED)).hasSize(1);
        return report.findings(Problem.NOT_ASKED).getFirst();
    }

    @Test
    void countersThatCannotBeReadHaveNotPassed() {
        host(6).setCounter(Counter.SYMBOL_ERRORS, 50_000);
        for (MadFault fault : List.of(MadFault.busy(), MadFault.truncated(30), MadFault.lost())) {
            try (var _ = sim.set(fault.in(ManagementClass.PERFORMANCE))) {
                HealthReport report = check();
                assertUnreadWithoutBlame(report);
                assertThat(stage("nodes", report).coverage()).isEqualTo(Coverage.PARTIAL);
                assertUnreadWithoutBlame(check(health -> health.only("errors")));
            }
        }
    }

    @Test
    void noCheckIsCompleteBehindASilentFirstSwitch() {
        sim.set(NodeFault.silent(sim.node("leaf0000")));
        HealthReport report =
                check(health -> health.only("links", "errors", "guids", "lids", "partitions", "firmware"));

        assertUnreadWithoutBlame(report);
        assertThat(report.stages()).noneMatch(Stage::isComplete);
    }

    @Test
    void routesThatWereNotFollowedHaveNotPassed() {
        sim.set(MadFault.lost()
                .matching(mad -> mad.route().isPresent() && mad.attributeId() == LinearForwardingBlock.TYPE.id()));
        assertUnreadWithoutBlame(check(Health::routes));
    }

    @Test
    void aMasterWhoseAnswerIsLostIsNotMissing() {
        sim.set(MadFault.lost().matching(mad -> mad.route().isPresent() && mad.attributeId() == SmInfo.TYPE.id()));
        HealthReport report = check();

        assertUnreadWithoutBlame(report);
        assertThat(stage("managers", report).coverage()).isEqualTo(Coverage.NOT_RUN);
    }

    @Test
    void ourOwnDeadlineIsOneFinding() {
        sim = SimulatedFabric.builder()
                .fatTree(16, 8)
                .latency(Duration.ofMillis(50))
                .build();
        Topology saved = sim.topology();
        try (Fabric fabric = Fabric.builder().deadline(Duration.ofMillis(900)).open(sim.port())) {
            HealthReport report = new Health(fabric).routes().expecting(saved).run();

            assertThat(report.topology().gaps()).isNotEmpty();
            assertThat(notAsked(report).nextStep()).contains("deadline");
            assertThat(stage("guids", report).coverage()).isEqualTo(Coverage.PARTIAL);
        }
    }

    @Test
    void aNodeWhoseSecondChanceOurDeadlineCutsShortIsNotCalledSilent() {
        Topology found;
        try (var _ = sim.set(NodeFault.silent(host(9).node()));
                Fabric fabric = Fabric.open(sim.port())) {
            found = fabric.discover();
        }
        sim.set(NodeFault.slow(host(9).node(), Duration.ofMillis(500)));
        try (Fabric hasty = Fabric.builder().deadline(Duration.ofMillis(200)).open(sim.port())) {
            assertUnreadWithoutBlame(new Health(hasty).only("nodes").run(() -> found));
        }
    }

    @Test
    void whatLiesBeyondTheLongestRouteIsNotCalledSilent() {
        sim = SimulatedFabric.builder().torus(1, 130).build();
        assertThat(notAsked(check()).nextStep()).contains("more central node");
    }

    @Test
    void aLocalPortWithoutALinkIsOneFinding() {
        Topology saved = sim.topology();
        sim.subnetManager().failOverTo(host(9));
        sim.set(CableFault.pulled(host(0)));

        assertThat(notAsked(check(health -> health.expecting(saved))).evidence())
                .singleElement()
                .asString()
                .contains("local port has no link");
    }

    @Test
    void aHostThatHangsMeanwhileIsFoundEvenIfItRecovers() {
        Fault hang = NodeFault.silent(host(9).node());
        assertThat(ids(only(
                        Problem.SILENT_NODE,
                        watch(
                                Duration.ofMinutes(1),
                                () -> sim.set(hang),
                                () -> sim.clear(hang),
                                OutagesTest::nothing))))
                .containsExactly(id(host(9)));
    }

    @Test
    void ofSwitchesThatAllHangOnlyTheFirstIsKnownToBeSilent() {
        HealthReport report = watch(() -> sim.switches().forEach(node -> sim.set(NodeFault.silent(node))));
        assertThat(ids(only(Problem.SILENT_NODE, report)))
                .containsExactly(id(sim.node("leaf0000").port(0)));
    }

    @Test
    void aHungPerformanceAgentIsFound() {
        sim.set(MadFault.lost().at(host(6).node()).in(ManagementClass.PERFORMANCE));
        assertAtCable(only(Problem.SILENT_NODE, check()), host(6));
    }

    @Test
    void theSwitchThatSurvivesItsNeighboursIsNotBlamed() {
        HealthReport report = watch(() ->
                IntStream.range(0, 4).forEach(spine -> sim.set(NodeFault.switchedOff(sim.node("spine000" + spine)))));

        assertThat(faults(report))
                .hasSize(4)
                .allMatch(finding ->
                        finding.shows(Problem.LOST_LINK) && !finding.summary().contains("leaf"));
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 2000})
    void losingEveryMadMeanwhileIsOneFindingThatBlamesNobody(int hosts) {
        sim = SimulatedFabric.builder().fatTree(hosts, hosts == 16 ? 8 : 36).build();
        Finding finding = notAsked(watch(() -> sim.set(MadFault.lost())));

        assertThat(finding.evidence()).singleElement().asString().contains("no node answered, not even this one");
        assertThat(finding.nextStep()).contains("local adapter");
    }

    @Test
    void thatIsAlsoSaidAfterASilentNodeWasFound() {
        sim.set(NodeFault.silent(host(9).node()));
        HealthReport report = watch(Duration.ofMinutes(2), () -> sim.set(MadFault.lost()));

        only(Problem.SILENT_NODE, report);
        assertThat(report.findings(Problem.NOT_ASKED).getFirst().evidence().toString())
                .contains("no node answered");
    }

    @Test
    void wheneverTheLossBeginsAFindingSaysWhatHappened() {
        check();
        int mads = sim.log().mads().size();
        for (int spared = mads / 20; spared < mads - mads / 20; spared += mads / 20) {
            sim = SimulatedFabric.builder().fatTree(16, 8).build();
            AtomicInteger left = new AtomicInteger(spared);
            sim.set(MadFault.lost().matching(_ -> left.decrementAndGet() < 0));
            HealthReport report = check();

            assertThat(faults(report)).isEmpty();
            assertThat(report.findings().stream()
                            .anyMatch(finding -> finding.shows(Problem.NOT_ASKED) || finding.shows(Problem.UNANSWERED)))
                    .as("a note after %d MADs", spared)
                    .isEqualTo(!report.isComplete());
        }
    }

    @Test
    void failuresThatNoNodeCanBeBlamedForAreOneNote() {
        sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));

        assertThat(check().findings(Problem.UNANSWERED)).singleElement().satisfies(note -> {
            assertThat(note.summary()).endsWith("for ipoib");
            assertThat(note.evidence()).singleElement().asString().contains("ClassPortInfo");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"cable", "switch", "adapter"})
    void aRunThatLosesItsPortKeepsWhatItHad(String lost) {
        sim.set(CounterFault.growing(uplink(1, 1), Counter.SYMBOL_ERRORS, 5));
        Fault fault = switch (lost) {
            case "cable" -> CableFault.pulled(host(0));
            case "switch" -> NodeFault.switchedOff(sim.node("leaf0000"));
            default -> NodeFault.adapterRemoved(host(0).node());
        };
        HealthReport report = watch(OutagesTest::nothing, () -> sim.set(fault), OutagesTest::nothing);

        assertAtCable(only(Problem.GROWING_ERRORS, report), uplink(1, 1));
        assertThat(report.findings(Problem.ERROR_COUNTERS)).isEqualTo(faults(report));
        assertThat(report.findings(Problem.NOT_ASKED)).hasSize(1);
        assertThat(stage("growth", report).coverage()).isEqualTo(Coverage.PARTIAL);
        assertThat(stage("errors", report).summary()).startsWith("64 ports").contains("64 ports missed at least once");
    }

    @Test
    void samplingGoesOnWhenTheLocalLinkComesBack() {
        Fault pulled = CableFault.pulled(host(0));
        HealthReport report = watch(() -> sim.set(pulled), () -> sim.clear(pulled), OutagesTest::nothing);

        assertAtCable(only(Problem.FLAPPING_LINK, report), host(0));
    }

    @Test
    void evidenceThatFailedIsNotGatheredAgain() {
        record Groups(String name) implements Check {
            @Override
            public void run(Evidence evidence, Verdict verdict) {
                for (int attempt = 0; attempt < 2; attempt++) {
                    try {
                        evidence.multicastGroups();
                    } catch (MadTimeoutException _) {
                        verdict.checked("attempt " + attempt);
                    }
                }
            }
        }
        PlantedFault hung = sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));
        check(health -> health.only("ipoib"));
        long once = hung.strikes();
        HealthReport report = check(health -> health.add(new Groups("own")).only("ipoib", "own"));

        assertThat(hung.strikes()).isPositive().isEqualTo(2 * once);
        assertThat(stage("own", report).summary()).startsWith("attempt 0; attempt 1");
        assertThat(report.stages()).noneMatch(Stage::isComplete);
    }

    @Test
    void aJumpThatTheLinkCannotHaveCarriedIsNoGrowth() {
        HealthReport report = watch(() -> {
            host(5).setCounter(Counter.XMIT_DATA_WORDS, 1L << 60);
            host(5).setCounter(Counter.SYMBOL_ERRORS, 9);
        });
        assertUnreadWithoutBlame(report);
        assertThat(stage("growth", report).summary()).contains("more than the link can carry");
    }

    @Test
    void aCounterThatRunsBelowZeroGrowsOnlyAsFarAsItsNarrowForm() {
        HealthReport report = watch(() -> host(5).setCounter(Counter.SYMBOL_ERRORS, Long.MIN_VALUE + 1));
        assertThat(only(Problem.GROWING_ERRORS, report).evidence().getFirst())
                .contains("65,535")
                .doesNotContain("9,223,372");
    }

    @Test
    void smpsNeedNotTravelByLid() {
        sim.set(NodeFault.silent(sim.node("leaf0001")));
        sim.set(NodeFault.silent(sim.node("leaf0002")));
        host(13).setCounter(Counter.SYMBOL_ERRORS, 500);
        HealthReport usual = check(Health::routes);
        sim.set(MadFault.lost().in(ManagementClass.SUBNET));
        HealthReport report = check(Health::routes);

        assertThat(faults(report)).hasSize(3).hasToString(faults(usual).toString());
        assertThat(report.stages()).isEqualTo(usual.stages());
    }

    @Test
    void aSavedTopologyIsCheckedAsFarAsItGoes(@TempDir Path directory) throws IOException {
        TopologyFile.write(sim.topology(), directory.resolve("saved"));
        Topology saved = TopologyFile.read(directory.resolve("saved"));
        host(13).setCounter(Counter.SYMBOL_ERRORS, 500);
        try (Fabric fabric = Fabric.open(sim.port())) {
            HealthReport report = new Health(fabric).routes().run(() -> saved);

            assertAtCable(only(Problem.ERROR_COUNTERS, report), host(13));
            assertThat(report.stages())
                    .filteredOn(stage -> !stage.isComplete())
                    .extracting(Stage::name)
                    .containsExactly("managers", "links");
        }
    }

    @Test
    void aReadingFromAMovedLidIsNoGrowthWhenOurLinkFailsBeforeItIsChecked() {
        host(6).setCounter(Counter.LINK_DOWNED, 5);
        HealthReport report = watch(() -> {
            sim.set(SubnetFault.lidsSwapped(host(5), host(6)));
            sim.set(MadFault.lost().matching(mad -> !mad.managementClass().equals(ManagementClass.PERFORMANCE)));
            sim.set(MadFault.lost().at(host(9).node()));
            sim.clock().after(Duration.ofSeconds(6), () -> sim.set(CableFault.pulled(host(0))));
        });
        assertUnreadWithoutBlame(report);
    }
}
