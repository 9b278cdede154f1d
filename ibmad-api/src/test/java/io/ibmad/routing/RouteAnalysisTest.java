package io.ibmad.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RouteAnalysisTest {
    @Test
    void findsACreditLoopEachWayRoundARingOfFive() {
        RouteAnalysis analysis = Plan.ring(5).analysis();
        assertThat(analysis)
                .hasToString("20 pairs: 0 unreachable, 0 unchecked, 0 routing loops, 2 possible credit loops");
        assertThat(analysis.hopHistogram()).isEqualTo(Map.of(2, 10L, 3, 10L));
        assertThat(analysis.creditLoops())
                .map(loop -> loop.exits().stream().map(Port::number).toList())
                .containsExactlyInAnyOrder(List.of(2, 2, 2, 2, 2), List.of(3, 3, 3, 3, 3));
    }

    @Test
    void findsNoneWhereNoRouteTakesTwoCablesOfTheRing() {
        assertThat(Plan.ring(3).analysis().creditLoops()).isEmpty();
    }

    @Test
    void reportsALoopOnceWhereverRoutesEnterIt() {
        RouteAnalysis analysis = Plan.ring(5).route(2, 13, 3).route(5, 13, 2).analysis();
        assertThat(analysis.unreachablePairs().stream()
                        .map(pair -> pair.source().lid().value()))
                .containsExactly(11, 12, 15);
        assertThat(analysis.faults()).isEqualTo(analysis.loops());
        assertThat(analysis.loops())
                .singleElement()
                .hasToString("routing loop at \"switch1\" (0x0000000000000001) port 2: 3 routes,"
                        + " such as from \"host11\" (0x000000000000000b) to LID 13");
    }

    @Test
    void aMissingTableLeavesPairsUncheckedAndNotUnreachable() {
        Plan ring = Plan.ring(3);
        ring.unicast.remove(3);
        assertThat(ring.analysis())
                .hasToString("6 pairs: 0 unreachable, 4 unchecked, 0 routing loops, 0 possible credit loops");
    }

    @Test
    void setsApartPortsWithNoLidAndAggregationNodes() {
        Plan ring = Plan.ring(5);
        ring.port(12, 1).lid(Lid.PERMISSIVE, 0);
        ring.builder.node(new Guid(13)).description("Mellanox Technologies Aggregation Node");
        RouteAnalysis analysis = ring.analysis();
        assertThat(analysis.endPorts()).map(port -> port.node().name()).containsExactly("host11", "host14", "host15");
        assertThat(analysis.portsWithoutLid()).map(port -> port.node().name()).containsExactly("host12");
    }

    @Test
    void onlyOneOfTwoPortsWithTheSameLidIsReachable() {
        Plan ring = Plan.ring(3);
        ring.port(12, 1).lid(new Lid(13), 0);
        assertThat(ring.analysis().unreachablePairs().stream())
                .map(pair -> pair.destination().node().name())
                .containsExactly("host12", "host12");
    }

    @Test
    void refusesPortsThatItCannotAnalyse() {
        Plan ring = Plan.ring(3);
        Topology other = ring.builder.build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ring.analysis().pairsCrossing(other.links().getFirst()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RouteAnalysis.between(other, ring.tables(), other.ports()));
    }

    @Test
    void countsAHundredMillionPairsWithoutMakingThem() {
        int leaves = 250;
        int hostsPerLeaf = 40;
        Plan plan = new Plan(11_000);
        plan.addSwitch(999, leaves);
        for (int leaf = 1; leaf <= leaves; leaf++) {
            plan.addSwitch(leaf, hostsPerLeaf + 1);
            plan.port(leaf, hostsPerLeaf + 1).connect(plan.port(999, leaf));
            for (int port = 1; port <= hostsPerLeaf; port++) {
                int lid = 1000 + (leaf - 1) * hostsPerLeaf + port;
                plan.addHost(lid, 0).connect(plan.port(leaf, port));
                plan.route(leaf, lid, port);
            }
        }
        RouteAnalysis analysis = plan.analysis();
        assertThat(analysis.unreachablePairs().count()).isEqualTo(10_000L * (10_000 - hostsPerLeaf));
        assertThat(analysis.unreachablePairs().stream().limit(3)).hasSize(3);
        assertThat(analysis.faults()).hasSize(leaves);
    }
}
