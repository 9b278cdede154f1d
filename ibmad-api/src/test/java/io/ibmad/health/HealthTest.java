package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.failure.NotFoundException;
import io.ibmad.health.Stage.Coverage;
import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.smp.SmInfo;
import io.ibmad.smp.SmState;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class HealthTest extends Checkup {
    private record Own(String name, Consumer<Verdict> body) implements Check {
        @Override
        public void run(Evidence evidence, Verdict verdict) {
            verdict.checked(evidence.counters().size() + " ports");
            body.accept(verdict);
        }
    }

    @Test
    void aHealthyFabricPassesEveryCheck() {
        Topology saved = sim.topology();
        HealthReport report = check(health -> health.routes().expecting(saved));

        assertThat(report.findings()).extracting(Finding::problem).containsExactly(Problem.IPOIB_GROUP);
        assertThat(report.isHealthy()).isTrue();
        assertThat(report.stages())
                .filteredOn(stage -> stage.coverage() == Coverage.NOT_APPLICABLE)
                .extracting(Stage::name)
                .containsExactly("growth", "traffic", "pattern");
    }

    @Test
    void aCheckOfYourOwnSharesTheEvidence() {
        Finding mine = new Finding(new Problem("mine"), Severity.WARNING, "a\033[2Jb", List.of(), List.of(), "Act.");
        long start = sim.log().mads().size();
        check(health -> health.only("errors"));
        long alone = sim.log().mads().size() - start;

        HealthReport report =
                check(health -> health.add(new Own("own", v -> v.add(mine))).only("own", "errors"));

        assertThat(sim.log().mads().size() - start).isEqualTo(2 * alone);
        assertThat(only(mine.problem(), report).summary()).doesNotContain("\033");
        assertThat(stage("own", report).summary()).isEqualTo("64 ports");
    }

    @Test
    void aCheckThatTheFabricFailsIsNotRunAndABugIsNotHidden() {
        Own failing = new Own("own", _ -> {
            throw new NotFoundException("find", "it", "it is gone", "");
        });
        Own buggy = new Own("own", _ -> {
            throw new ArithmeticException();
        });

        assertThat(stage("own", check(health -> health.add(failing))).coverage())
                .isEqualTo(Coverage.NOT_RUN);
        assertThatThrownBy(() -> check(health -> health.add(buggy))).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void anUnknownCheckIsRefusedBeforeAnythingIsSent() {
        assertThatThrownBy(() -> check(health -> health.skip("link")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("'link'; choose from managers");
        assertThat(sim.log().mads()).isEmpty();
    }

    @Test
    void onlyIpoibNeedsTheAdministrator() {
        sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));
        HealthReport report = check(Health::routes);

        assertThat(report.hasFaults()).isFalse();
        assertThat(report.isHealthy()).isFalse();
        assertThat(report.stages())
                .filteredOn(stage -> !stage.isComplete())
                .extracting(Stage::name)
                .containsExactly("ipoib");
    }

    @Test
    void aCableWithSeveralSymptomsIsOneFinding() {
        Topology saved = sim.topology();
        sim.set(CableFault.degraded(uplink(1, 2), LinkWidth.X1));
        uplink(1, 2).setCounter(Counter.SYMBOL_ERRORS, 500);
        uplink(1, 2).peer().orElseThrow().setCounter(Counter.RCV_ERRORS, 70);
        HealthReport report = check(health -> health.expecting(saved));

        Finding finding = only(Problem.DEGRADED_LINK, report);
        assertThat(finding.symptoms())
                .extracting(Finding::problem)
                .containsExactly(Problem.ERROR_COUNTERS, Problem.TOPOLOGY_CHANGE, Problem.CABLE_ENDS);
        assertThat(finding.symptoms().toString()).contains("Link narrower");
        assertThat(finding.symptoms().getFirst().evidence().toString())
                .contains("SymbolErrorCounter 500", "PortRcvErrors 70");
        assertThat(report.findings(Problem.ERROR_COUNTERS)).containsExactly(finding);
        assertThat(stage("errors", report).worst()).contains(Severity.WARNING);
    }

    @Test
    void findingsOfYourOwnFoldAsSymptomsAndAsCauses() {
        record AtCable(String name, Problem problem, PortId end) implements Check {
            @Override
            public void run(Evidence evidence, Verdict verdict) {
                List<Port> where = evidence.topology().port(end).stream().toList();
                verdict.add(new Finding(problem, Severity.ERROR, name, where, List.of(), "Act."));
            }
        }
        sim.set(CableFault.degraded(host(5), LinkWidth.X1));
        Check slow = new AtCable("slow", new Problem("slow"), id(host(5)));
        Problem dark = new Problem("dark-lane", Problem.DEGRADED_LINK.rank() + 1);

        Finding degraded = only(Problem.DEGRADED_LINK, check(health -> health.add(slow)));
        assertThat(degraded.shows(new Problem("slow"))).isTrue();
        assertThat(degraded.severity()).isEqualTo(Severity.ERROR);
        assertThat(only(dark, check(health -> health.add(slow).add(new AtCable("optics", dark, id(host(5))))))
                        .symptoms())
                .map(symptom -> symptom.problem().name())
                .containsExactly("degraded-link", "slow", "cable-ends");
    }

    @Test
    void aBadCableNamesThePairsThatCrossIt() {
        sim.set(CableFault.degraded(host(5), LinkWidth.X1));
        assertThat(only(Problem.DEGRADED_LINK, check(Health::routes)).evidence())
                .contains("Crossed by 30 of 240 host pairs");
    }

    @Test
    void withAdaptiveRoutingThosePairsAreOneCaseOfMany() {
        sim.set(CableFault.degraded(host(5), LinkWidth.X1));
        sim.switches().getFirst().setAdaptiveRouting(true);
        assertThat(only(Problem.DEGRADED_LINK, check(Health::routes)).evidence())
                .containsSequence(
                        "Crossed by 30 of 240 host pairs",
                        "Adaptive routing is on at 1 switch, so each route is one of many that packets may take");
    }

    @Test
    void aPulledCableDiffersFromTheSavedTopology() {
        Topology saved = sim.topology();
        sim.set(CableFault.pulled(uplink(2, 1)));
        sim.subnetManager().sweep();

        Finding finding =
                only(Problem.TOPOLOGY_CHANGE, check(health -> health.routes().expecting(saved)));
        assertThat(ids(finding)).contains(id(uplink(2, 1))).hasSize(2);
    }

    @Test
    void aLostRouteIsOneFinding() {
        sim.set(SubnetFault.misrouted(sim.node("leaf0002"), host(5).lid(), 255));
        assertThat(only(Problem.UNREACHABLE_PAIRS, check(Health::routes)).summary())
                .startsWith("4 routes");
    }

    @Test
    void aRoutingLoopIsOneFinding() {
        sim.set(SubnetFault.misrouted(sim.node("leaf0001"), host(5).lid(), 5));
        assertThat(only(Problem.ROUTING_LOOP, check(Health::routes)).evidence())
                .anyMatch(line -> line.contains("to LID " + host(5).lid()));
    }

    @Test
    void aRingCanDeadlock() {
        sim = SimulatedFabric.builder().torus(1, 6).build();
        assertThat(faults(check(Health::routes)))
                .extracting(Finding::problem)
                .isNotEmpty()
                .containsOnly(Problem.CREDIT_LOOP);
    }

    @Test
    void aManagedSwitchIsCalledByItsOwnName() {
        sim.set(CableFault.degraded(uplink(1, 2), LinkWidth.X1));
        uplink(1, 2).peer().orElseThrow().node().setDescription("MF0;core1:MCS8500/S01/U1");
        sim.node("leaf0001").setDescription("MF0;leaf1:MQM9700/U1");

        assertThat(only(Problem.DEGRADED_LINK, check()).places().getFirst().split(" <-> ", -1))
                .containsExactlyInAnyOrder("leaf1 port 7", "core1/S01/U1 port 2");
    }

    @Test
    void aManagerThatIsNotActiveIsNoStandby() {
        sim.subnetManager().addStandby(host(9), 0);
        assertThat(stage("managers", check()).summary()).endsWith("1 on standby");

        sim.set(MadFault.rewritten(mad -> {
                    SmInfo.STATE.set(mad, 64, SmState.NOT_ACTIVE.code());
                    return mad;
                })
                .at(host(9).node())
                .matching(mad -> mad.route().isPresent() && mad.attributeId() == SmInfo.TYPE.id()));
        assertThat(stage("managers", check()).summary()).endsWith("no standby");
    }
}
