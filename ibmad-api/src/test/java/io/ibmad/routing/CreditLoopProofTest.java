package io.ibmad.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.smp.PortChange;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CreditLoopProofTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().torus(1, 5).build();

    @AutoClose
    private final Fabric fabric = Fabric.builder().allowWrites().open(sim.port());

    private RouteAnalysis analyse() {
        Topology topology = fabric.discover();
        RouteAnalysis routes = RouteAnalysis.of(
                topology, new TableReader(fabric).unicast(topology).tables());
        assertThat(routes.creditLoops()).hasSize(2);
        return routes;
    }

    private void loseAll(int attributeId) {
        sim.set(MadFault.lost().matching(mad -> mad.attributeId() == attributeId));
    }

    /** Puts all that leaves a switch port on one lane, whatever its service level. */
    private void setLane(Port exit, IntUnaryOperator laneByInputPort) {
        for (int input = 0; input <= exit.node().portCount(); input++) {
            fabric.subnet()
                    .set(
                            SlToVlTable.of(Collections.nCopies(16, laneByInputPort.applyAsInt(input))),
                            exit.lid(),
                            SlToVlTable.modifier(input, exit.number()));
        }
    }

    @Test
    void routesOfOneServiceLevelProveALoopOnPortsWithManyLanes() {
        RouteAnalysis routes = analyse();
        assertThat(routes.creditLoops().getFirst().exits())
                .allMatch(port -> port.portInfo().orElseThrow().operationalVls().count() > 1);
        assertThat(routes.proveCreditLoops(fabric))
                .isEqualTo(new CreditLoopProof(routes.creditLoops(), List.of(), List.of()));
    }

    @Test
    void aChangeOfLaneAtOneSwitchBreaksTheCycle() {
        RouteAnalysis routes = analyse();
        List<Port> exits = routes.creditLoops().getFirst().exits();
        int fromTheRing = exits.getFirst().peer().orElseThrow().number();
        setLane(exits.get(1), input -> input == fromTheRing ? 1 : 0);
        assertThat(routes.proveCreditLoops(fabric))
                .isEqualTo(new CreditLoopProof(
                        routes.creditLoops().subList(1, 2), routes.creditLoops().subList(0, 1), List.of()));
    }

    @Test
    void tablesThatPutEveryServiceLevelOnOneLaneNeedNoAdministrator() {
        RouteAnalysis routes = analyse();
        routes.creditLoops().forEach(loop -> loop.exits().forEach(exit -> setLane(exit, _ -> exit.number() % 2)));
        loseAll(PathRecord.TYPE.id());
        assertThat(routes.proveCreditLoops(fabric).proved()).hasSize(2);
    }

    @Test
    void portsWithOneLaneNeedNoQuestion() {
        analyse()
                .creditLoops()
                .forEach(loop -> loop.exits()
                        .forEach(exit -> fabric.subnet()
                                .change(exit.lid(), exit.number(), PortChange.NONE.with(PortInfo.OPERATIONAL_VLS, 1))));
        RouteAnalysis routes = analyse();
        sim.set(MadFault.lost());
        assertThat(routes.proveCreditLoops(fabric).proved()).hasSize(2);
    }

    @Test
    void aSilentAdministratorIsOneFailureAndNoProof() {
        RouteAnalysis routes = analyse();
        loseAll(PathRecord.TYPE.id());
        CreditLoopProof proof = routes.proveCreditLoops(fabric);
        assertThat(proof.unproved()).hasSize(2);
        assertThat(proof.failures()).singleElement().isInstanceOf(MadTimeoutException.class);
    }
}
