package io.ibmad.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.mad.Method;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PlantedFaultTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final SimulatedFabric sim = SimulatedFabric.fatTree(4);
    private final Wire wire = new Wire(sim);
    private final SimulatedNode node = sim.node(2);
    private final SimulatedPort port = node.port(1);

    @Test
    void itCountsTheRequestsThatItStruckUntilItIsClosed() {
        PlantedFault silence = sim.set(NodeFault.silent(node));
        PlantedFault elsewhere = sim.set(MadFault.lost().at(sim.node(4)));
        assertThat(wire.counters(2, 1)).isNull();
        assertThat(wire.counters(2, 1)).isNull();
        assertThat(wire.counters(3, 1)).isNotNull();

        silence.close();

        assertThat(wire.counters(2, 1)).isNotNull();
        assertThat(silence.strikes()).isEqualTo(2);
        assertThat(elsewhere.strikes()).isZero();
        assertThat(sim.plantedFaults()).containsExactly(elsewhere);
    }

    @Test
    void aRequestThatPassesUnharmedIsNoStrike() {
        PlantedFault overflow = sim.set(MadFault.vl15Overflow(2));
        PlantedFault redirect = sim.set(MadFault.redirected().times(1));

        assertThat(Wire.status(wire.smp(2, 0x11, 0))).isZero();
        assertThat(redirect.strikes()).isZero();
        assertThat(Wire.status(wire.counters(2, 1))).isEqualTo(2);
        assertThat(redirect.strikes()).isOne();
        assertThat(overflow.strikes()).isZero();
    }

    @Test
    void anotherKeyIsAnotherFault() {
        sim.set(NodeFault.pmKeyProtected(node, 0x1111));
        sim.set(NodeFault.pmKeyProtected(node, 0x2222));

        assertThat(wire.ask(wire.pma(Method.GET, 0x12, 1).putLong(24, 0x2222), 2))
                .isNotNull();
        assertThat(sim.faults()).hasSize(2).allMatch(fault -> fault.toString().endsWith("protected by a PM_Key"));
    }

    @Test
    void faultsThatRecurCountEachTime() {
        PlantedFault flapping = sim.set(CableFault.flapping(port, SECOND, SECOND));
        PlantedFault resets = sim.set(CounterFault.resetEvery(port, SECOND));
        PlantedFault degraded = sim.set(CableFault.degraded(port, LinkWidth.X1));

        sim.advance(Duration.ofMillis(5_500));

        assertThat(flapping.strikes()).isEqualTo(3);
        assertThat(resets.strikes()).isEqualTo(5);
        assertThat(degraded.strikes()).isOne();
    }

    @Test
    void aSpentFaultCanBeSetAgain() {
        for (int round = 0; round < 2; round++) {
            PlantedFault loss = sim.set(MadFault.lost().times(1));
            assertThat(wire.counters(2, 1)).isNull();
            assertThat(wire.counters(2, 1)).isNotNull();
            assertThat(loss.strikes()).isOne();
        }
    }

    @Test
    void aFaultThatIsSetTwiceLastsUntilBothHandlesAreClosed() {
        PlantedFault outer = sim.set(CableFault.pulled(port));
        PlantedFault inner = sim.set(CableFault.pulled(port));

        inner.close();
        inner.close();
        assertThat(port.state()).isEqualTo(PortState.DOWN);
        outer.close();
        assertThat(port.state()).isEqualTo(PortState.INIT);
    }

    @Test
    void eitherEndClearsACableFaultHoweverOftenItWasSet() {
        sim.set(CableFault.pulled(port));
        sim.set(CableFault.pulled(port));
        assertThat(sim.faults()).hasSize(1);

        sim.clear(CableFault.pulled(port.peer().orElseThrow()));

        assertThat(port.state()).isEqualTo(PortState.INIT);
        assertThat(sim.faults()).isEmpty();
    }

    @Test
    void faultsOfOneValueEndInAnyOrder() {
        Guid own = node.guid();
        PlantedFault firstGuid = sim.set(NodeFault.wrongGuid(node, new Guid(10)));
        PlantedFault secondGuid = sim.set(NodeFault.wrongGuid(node, new Guid(20)));
        PlantedFault firstLid = sim.set(SubnetFault.wrongLid(port, new Lid(100)));
        PlantedFault secondLid = sim.set(SubnetFault.wrongLid(port, new Lid(200)));

        firstGuid.close();
        secondLid.close();
        assertThat(node.guid()).isEqualTo(new Guid(20));
        assertThat(port.lid()).isEqualTo(new Lid(100));

        secondGuid.close();
        firstLid.close();
        assertThat(node.guid()).isEqualTo(own);
        assertThat(port.lid()).isEqualTo(new Lid(2));
    }

    @Test
    void endingOneKeyBringsBackTheKeyBeneathIt() {
        PlantedFault strict = sim.set(NodeFault.mKeyProtected(node, 7, 2));
        sim.set(NodeFault.mKeyProtected(node, 8, 0)).close();

        assertThat(wire.smp(2, 0x11, 0)).isNull();
        assertThat(strict.strikes()).isOne();
    }

    @Test
    void itSaysWhatIsWrongAndWhere() {
        assertThat(sim.set(MadFault.busy().at(node).times(2)))
                .hasToString(
                        "request refused with 0x0001 (busy), at \"node00001 mlx5_0\", at most 2 times (0 strikes)");
        assertThat(sim.set(NodeFault.slow(node, Duration.ofMillis(20))))
                .hasToString("\"node00001 mlx5_0\" slower by 0.02 s (0 strikes)");
        assertThat(sim.set(CableFault.pulled(port)))
                .hasToString("cable pulled at \"node00001 mlx5_0\" port 1 (1 strike)");
    }
}
