package io.ibmad.health;

import static io.ibmad.topology.plan.Deviation.Kind.CABLE_MISSING;
import static io.ibmad.topology.plan.Deviation.Kind.DEVICE_MISSING;
import static io.ibmad.topology.plan.Deviation.Kind.MISCABLED;
import static io.ibmad.topology.plan.Deviation.Kind.UNCLEAR;
import static io.ibmad.topology.plan.Deviation.Kind.UNVERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.link.LinkWidth;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.Topology;
import io.ibmad.topology.plan.Deviation;
import io.ibmad.topology.plan.Plan;
import io.ibmad.topology.plan.PlannedCable;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Twelve hosts with two rails. Host n is at port n of leaf0000 and leaf0001, whose ports 13 to 16 are free. */
class PlanTest extends Checkup {
    private final Plan plan;

    PlanTest() {
        sim = SimulatedFabric.builder().railOptimised(12, 2, 32).build();
        plan = Plan.of(sim.topology());
    }

    @Test
    void aFabricFollowsItsOwnPlanFromEitherEnd() {
        assertThat(plan.cables()).contains(new PlannedCable("gpu003", "mlx5_1", "leaf0001", "3"));
        assertThat(deviations(fromBothEnds())).isEmpty();
        assertThat(check(health -> health.expecting(plan)).isHealthy()).isTrue();
    }

    @Test
    void twoSwappedCablesAreOneItem() {
        swap(leaf(0, 3), leaf(0, 4));

        assertThat(one(MISCABLED, fromBothEnds()).summary())
                .matches("Swap the cables in leaf0000 port . and leaf0000 port .");
        assertThat(one(MISCABLED, fromBothEnds()).cables()).hasSize(4);
        assertThat(only(Problem.TOPOLOGY_CHANGE, check(health -> health.expecting(plan)))
                        .places())
                .containsExactlyInAnyOrder(
                        "leaf0000 port 3 <-> gpu004 mlx5_0 port 1", "leaf0000 port 4 <-> gpu003 mlx5_0 port 1");
    }

    @Test
    void swappedRailsAreMendedAtTheHostAndFoundOnce() {
        swap(leaf(0, 5), leaf(1, 5));

        assertThat(only(Problem.TOPOLOGY_CHANGE, check(health -> health.expecting(plan)))
                        .summary())
                .matches("Swap the cables in gpu005 mlx5_. and gpu005 mlx5_.");
    }

    @Test
    void thePatternStillJudgesWhatThePlanLeavesOut() {
        swap(leaf(0, 5), leaf(1, 5));

        only(Problem.WRONG_RAIL, check(health -> health.expecting(row("gpu002", "mlx5_0", "leaf0000", "2"))));
    }

    @Test
    void shiftedCablesAreMovedInAnOrderThatFreesEachPortFirst() {
        leaf(0, 12).moveCableTo(leaf(0, 13));
        leaf(0, 11).moveCableTo(leaf(0, 12));

        assertThat(one(MISCABLED, plan).details())
                .containsExactly(
                        "Move the cable of gpu011 mlx5_0 from leaf0000 port 12 to leaf0000 port 11",
                        "Move the cable of gpu012 mlx5_0 from leaf0000 port 13 to leaf0000 port 12");
    }

    @Test
    void aPulledCableIsToBeConnected() {
        sim.set(CableFault.pulled(leaf(1, 7)));
        sim.set(CableFault.pulled(leaf(1, 17)));

        assertThat(deviations(plan)).extracting(Deviation::kind).containsOnly(CABLE_MISSING);
        assertThat(deviations(plan))
                .extracting(Deviation::summary)
                .containsExactly(
                        "Connect leaf0001 port 17 to spine0000 port 2", "Connect gpu007 mlx5_1 to leaf0001 port 7");
    }

    @Test
    void aHostThatIsOffIsOneFindingBelowADegradedLink() {
        sim.set(NodeFault.switchedOff(sim.node("gpu009 mlx5_0")));
        sim.set(NodeFault.switchedOff(sim.node("gpu009 mlx5_1")));
        sim.set(CableFault.degraded(leaf(0, 2), LinkWidth.X1));
        sim.advance(Duration.ofMinutes(1));

        List<Finding> faults = faults(check(health -> health.expecting(plan)));

        assertThat(faults).extracting(Finding::problem).containsExactly(Problem.DEGRADED_LINK, Problem.TOPOLOGY_CHANGE);
        assertThat(faults.getLast().summary()).isEqualTo("Connect or power on gpu009, which is not in the fabric");
    }

    @Test
    void halfTheFabricOffIsBlamedOnItsSwitch() {
        sim.set(NodeFault.switchedOff(sim.node("leaf0001")));

        assertThat(one(DEVICE_MISSING, plan).summary()).contains("leaf0001");
        assertThat(one(DEVICE_MISSING, plan).cables()).hasSize(12 + 16);
    }

    @Test
    void whatLiesBehindASilentSwitchIsNeitherRightNorWrong() {
        sim.set(NodeFault.silent(sim.node("leaf0001")));

        assertThat(one(UNVERIFIED, plan).cables()).hasSize(12 + 16);
        one(UNVERIFIED, row("gpu002", "mlx5_1", "leaf0001", "2"));
        only(Problem.SILENT_NODE, check(health -> health.expecting(plan)));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 60, 110, 150})
    void aSwitchThatFallsSilentInMidDiscoveryIsNeverMiscabled(int millis) {
        sim = SimulatedFabric.builder()
                .railOptimised(12, 2, 32)
                .latency(Duration.ofMillis(2))
                .build();
        sim.clock().after(Duration.ofMillis(millis), () -> sim.set(NodeFault.silent(sim.node("leaf0001"))));

        try (Fabric fabric = Fabric.open(sim.port())) {
            assertThat(plan.deviations(fabric.discover()))
                    .extracting(Deviation::kind)
                    .containsOnly(UNVERIFIED);
        }
    }

    @Test
    void aNodeWithoutANameLeavesTheCheckIncomplete() {
        sim.node("gpu004 mlx5_0").setDescription("MT4123 ConnectX6   Mellanox Technologies");

        one(UNVERIFIED, plan);
        HealthReport report = check(health -> health.only("cabling").expecting(plan));
        assertThat(report.hasFaults()).isFalse();
        assertThat(report.isComplete()).isFalse();
    }

    @Test
    void namesThatRepeatAreWrittenAsGuids() {
        sim.switches().forEach(node -> node.setDescription("same"));
        Plan written = Plan.of(sim.topology());

        assertThat(written.cables()).allMatch(cable -> cable.end().device().startsWith("0x"));
        assertThat(deviations(written)).isEmpty();
        one(UNCLEAR, row("gpu001", "mlx5_0", "same", "1"));
    }

    @Test
    void aRowThatCannotBeCheckedNeverHolds() {
        assertThat(one(UNCLEAR, row("gpu001", "1", "leaf0000", "1")).summary()).contains("could be any of 2 ports");
        assertThat(one(UNCLEAR, row("gpu001", "mlx5_0", "leaf0000", "1-Feb")).summary())
                .isEqualTo("Correct the plan: there is no port '1-Feb' on leaf0000");
        one(UNCLEAR, row("leaf0000", "13", "leaf0000", "13"));
        Plan twice = new Plan(List.of(
                new PlannedCable("gpu002", "mlx5_0", "leaf0000", "1"),
                new PlannedCable("gpu001", "mlx5_0", "leaf0000", "1")));
        assertThat(one(UNCLEAR, twice).summary()).endsWith("more than one cable in leaf0000 port 1");
    }

    @Test
    void anEmptyPortIsAnyAdapterOfTheHost() {
        assertThat(deviations(row("GPU001", "", "leaf0001", "1"))).isEmpty();
        one(MISCABLED, row("gpu001", "", "leaf0001", "2"));
    }

    private SimulatedPort leaf(int leaf, int port) {
        return sim.node("leaf000" + leaf).port(port);
    }

    private void swap(SimulatedPort first, SimulatedPort second) {
        first.moveCableTo(leaf(0, 16));
        second.moveCableTo(first);
        leaf(0, 16).moveCableTo(second);
        sim.advance(Duration.ofMinutes(1));
    }

    private Plan fromBothEnds() {
        return new Plan(plan.cables().stream()
                .flatMap(cable -> Stream.of(cable, new PlannedCable(cable.end(), cable.start())))
                .toList());
    }

    private static Plan row(String device, String port, String otherDevice, String otherPort) {
        return new Plan(List.of(new PlannedCable(device, port, otherDevice, otherPort)));
    }

    private Deviation one(Deviation.Kind kind, Plan expected) {
        List<Deviation> found = deviations(expected);
        assertThat(found).singleElement().returns(kind, Deviation::kind);
        return found.getFirst();
    }

    private List<Deviation> deviations(Plan expected) {
        sim.advance(Duration.ofMinutes(1));
        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology actual = fabric.discover();
            return expected.deviations(actual);
        }
    }

    @Test
    void aRowWithNoAdapterMeansTheOneAtThePlannedSwitch() {
        leaf(1, 5).moveCableTo(leaf(1, 13));

        assertThat(one(MISCABLED, row("gpu005", "", "leaf0001", "5")).summary())
                .isEqualTo("Move the cable of gpu005 mlx5_1 from leaf0001 port 13 to leaf0001 port 5");
    }

    @Test
    void aRowWithNoAdapterMovesNoCableOfARailThatThePlanLeavesOut() {
        sim = SimulatedFabric.builder().railOptimised(12, 4, 32).build();
        sim.set(CableFault.pulled(leaf(1, 5)));

        assertThat(one(CABLE_MISSING, row("gpu005", "", "leaf0001", "5")).summary())
                .isEqualTo("Connect gpu005 to leaf0001 port 5");
    }

    @Test
    void aSwitchOfAnotherNameIsNotAlsoAbsent() {
        sim.set(CableFault.pulled(leaf(1, 5)));
        sim.node("leaf0001").setDescription("spare");

        assertThat(one(MISCABLED, plan).summary()).isEqualTo("leaf0001 is planned where another device is cabled");
    }

    @Test
    void aSwitchNeedsAPort() {
        assertThat(one(Deviation.Kind.UNCLEAR, row("gpu005", "mlx5_1", "leaf0001", ""))
                        .summary())
                .isEqualTo("Correct the plan: a cable to leaf0001 has no port there");
    }
}
