package io.ibmad;

import static io.ibmad.pma.Counter.XMIT_PACKETS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterTable;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PmaCapability;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CounterSweepTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(400);
    private final List<SimulatedPort> linked = sim.nodes().stream()
            .flatMap(node -> node.ports().stream())
            .filter(port -> port.peer().isPresent())
            .toList();
    private final List<LidPort> ports =
            linked.stream().map(SimulatedPort::address).toList();
    private final Fabric fabric = Fabric.open(sim.port());
    private final CounterSweep sweep = fabric.performance().sweep(ports);

    @BeforeEach
    void plant() {
        IntStream.range(0, linked.size()).forEach(i -> linked.get(i).setCounter(XMIT_PACKETS, i));
    }

    @AfterEach
    void close() {
        fabric.close();
    }

    private static void assertEveryPortHasItsOwnValue(SweepResult result) {
        for (int i = 0; i < result.ports().size(); i++) {
            assertThat(result.get(i).orElseThrow().xmitPackets().exact()).hasValue(i);
        }
    }

    @Test
    void readsEveryPortWithinTheWindowsAndResetsNothing() {
        SweepResult first = sweep.run();
        linked.getFirst().setCounter(XMIT_PACKETS, 99);
        assertThat(sweep.run().get(0).orElseThrow().xmitPackets().exact()).hasValue(99);
        assertEveryPortHasItsOwnValue(first);
        assertThat(sim.log().mostInFlight()).isEqualTo(128);
        assertThat(sim.log().deepestQueue()).isEqualTo(2);
        assertThat(sim.log().count(Method.SET)).isZero();
    }

    @Test
    void aSilentSwitchAndADamagedReplyFailOnlyTheirOwnPortsInOneBudget() {
        sweep.run();
        SimulatedNode silent = sim.switches().getLast();
        sim.set(MadFault.lost().at(silent));
        sim.set(MadFault.truncated(100).at(sim.node(5)));
        Duration before = sim.clock().elapsed();
        SweepResult result = sweep.run();

        assertThat(result.failures().keySet())
                .containsExactlyElementsOf(ports.stream()
                        .filter(port ->
                                port.lid().equals(silent.lid()) || port.lid().value() == 5)
                        .toList());
        result.failures()
                .forEach((port, failure) -> assertThat(failure)
                        .isInstanceOf(
                                port.lid().value() == 5 ? MalformedMadException.class : MadTimeoutException.class));
        assertThat(sim.clock().elapsed().minus(before)).isLessThan(Duration.ofMillis(3100));
    }

    @Test
    void lossAndBusyAgentsChangeNoResultGivenEnoughAttempts() {
        sim.set(MadFault.lost().withProbability(0.05));
        sim.set(MadFault.busy().withProbability(0.05));
        try (Fabric patient = Fabric.builder().attempts(10).open(sim.port())) {
            assertEveryPortHasItsOwnValue(patient.performance().sweep(ports).run());
        }
    }

    @Test
    void aSweepCutShortByItsDeadlineKeepsWhatItGotAndRunsAgain() {
        NodeFault silence = NodeFault.silent(sim.node(5));
        sim.set(silence);
        CounterTable table = new CounterTable(ports.size());
        sweep.runInto(table, Duration.ofMillis(500));
        assertThat(sim.clock().elapsed()).isLessThan(Duration.ofMillis(1001));
        assertThat(IntStream.range(0, table.size())
                        .filter(row -> table.failure(row).isPresent()))
                .containsExactly(ports.indexOf(LidPort.of(5, 1)));

        sim.clear(silence);
        assertEveryPortHasItsOwnValue(sweep.run());
    }

    @Test
    void runsOfOneSweepMayOverlap() {
        IntStream.range(0, 4)
                .mapToObj(_ -> sweep.runAsync())
                .toList()
                .forEach(run -> assertEveryPortHasItsOwnValue(run.join()));
    }

    @Test
    void aTopologysSweepTrustsNoCapabilitiesOfALidsPreviousOwner() {
        sim.node(5)
                .setProfile(
                        DeviceProfile.HDR.withPma(PmaCapability.EXTENDED_WIDTH).withGarbage());
        sweep.run();
        sim.set(SubnetFault.lidsSwapped(sim.node(5).port(1), sim.node(6).port(1)));
        Topology topology = fabric.discover();
        Port older = topology.port(new Lid(6)).orElseThrow();
        assertThat(fabric.perfCounters(topology).get(older).orElseThrow().get(Counter.XMIT_WAIT))
                .isEqualTo(new CounterValue.Unsupported());
    }

    @Test
    void anEmptySweepEndsAtOnce() {
        assertThat(fabric.performance().sweep(List.of()).run().failures()).isEmpty();
    }
}
