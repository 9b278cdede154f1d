package io.ibmad.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.pma.Counter;
import io.ibmad.topology.file.TopologyText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FabricFaultTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();
    private final Wire wire = new Wire(sim);
    private final SimulatedPort far = sim.node(8).port(1);
    private final SimulatedPort uplink = sim.localPort().pathTo(far.lid()).get(1);

    @Test
    void aPulledCableCutsOffWhatLiesBehindItUntilTheSweep() {
        sim.set(CableFault.pulled(uplink));

        assertThat(wire.counters(8, 1)).isNull();
        assertThat(wire.counters(8, 1)).isNotNull();
        assertThat(uplink.counter(Counter.LINK_DOWNED)).isOne();

        sim.clear(CableFault.pulled(uplink));
        assertThat(uplink.state()).isEqualTo(PortState.INIT);
        sim.advance(SECOND);
        assertThat(uplink.state()).isEqualTo(PortState.ACTIVE);
    }

    @Test
    void aFlappingCableCountsEachFallAtBothEnds() {
        Fault flapping = CableFault.flapping(far, Duration.ofSeconds(9), SECOND);
        sim.set(flapping);
        sim.advance(Duration.ofMillis(59_500));
        sim.clear(flapping);
        sim.advance(Duration.ofMinutes(1));

        assertThat(wire.counters(8, 1).get(64 + 7)).isEqualTo((byte) 6);
        assertThat(far.peer().orElseThrow().counter(Counter.LINK_DOWNED)).isEqualTo(6);
    }

    @Test
    void aDegradedLinkStillHasTheBetterModesEnabled() {
        sim.set(CableFault.degraded(far, LinkWidth.X1));
        sim.set(CableFault.degraded(far, LinkSpeed.EDR));
        ByteBuffer info = wire.smp(8, 0x15, 1);
        assertThat(info.getInt(64 + 28)).isEqualTo(0x01_13_13_01);
        assertThat(info.getShort(64 + 62)).isEqualTo((short) 0x27_07);

        sim.clear(CableFault.degraded(far, LinkWidth.X1));
        assertThat(far.link()).hasToString("4x EDR Active/LinkUp");
    }

    @Test
    void bitErrorsCountAtTheReceiver() {
        sim.set(CableFault.bitErrors(far, 1e-10));
        sim.advance(Duration.ofSeconds(10));

        assertThat(wire.counters(8, 1).getShort(64 + 4)).isEqualTo((short) 200);
        assertThat(far.peer().orElseThrow().counter(Counter.SYMBOL_ERRORS)).isZero();
    }

    @Test
    void aStuckLinkCarriesOnlySmps() {
        sim.set(CableFault.stuck(far, PortState.ARMED));
        assertThat(wire.smp(8, 0x15, 1).get(64 + 32) & 0xf).isEqualTo(3);
        assertThat(wire.counters(8, 1)).isNull();

        sim.clear(CableFault.stuck(far, PortState.ARMED));
        assertThat(wire.counters(8, 1)).isNotNull();
    }

    @Test
    void aSilentSwitchGoesOnForwarding() {
        sim.set(NodeFault.silent(uplink.node()));
        sim.set(NodeFault.slow(far.node(), SECOND));

        assertThat(wire.counters(8, 1)).isNotNull();
        assertThat(sim.clock().elapsed()).isEqualTo(SECOND.plusNanos(50_000));
        assertThat(wire.counters(uplink.lid().value(), 1)).isNull();
    }

    @Test
    void aRebootClearsItsCountersAndCountsAtItsPeer() {
        far.setCounter(Counter.RCV_PACKETS, 500);

        far.node().reboot();
        sim.advance(SECOND);

        assertThat(wire.extendedCounters(8, 1).getLong(64 + 32)).isZero();
        assertThat(far.counter(Counter.LINK_DOWNED)).isZero();
        assertThat(far.peer().orElseThrow().counter(Counter.LINK_DOWNED)).isOne();
    }

    @Test
    void swappedLidsReachTheOtherPort() {
        far.setCounter(Counter.RCV_ERRORS, 5);
        Fault swap = SubnetFault.lidsSwapped(far, sim.node(2).port(1));

        sim.set(swap);
        assertThat(wire.counters(2, 1).getShort(64 + 8)).isEqualTo((short) 5);
        sim.clear(swap);
        assertThat(far.lid()).isEqualTo(new Lid(8));
    }

    @Test
    void reassignedLidsAreStillDistinctAndRouted() {
        sim.set(SubnetFault.lidsReassigned());

        assertThat(far.lid()).isNotEqualTo(new Lid(8));
        for (SimulatedNode node : sim.nodes()) {
            assertThat(wire.smp(node.lid().value(), 0x11, 0).getLong(64 + 12))
                    .isEqualTo(node.guid().value());
        }
    }

    @Test
    void duplicatesShowByDirectedRouteAndGoAwayAgain() {
        SimulatedNode neighbour = sim.node(2);
        Guid own = neighbour.guid();
        sim.set(SubnetFault.duplicateLid(neighbour.port(1), far));
        sim.set(NodeFault.duplicateGuid(neighbour, far.node()));

        assertThat(wire.smp(DirectedRoute.of(1, 2), 0x15, 1).getShort(64 + 16)).isEqualTo((short) 8);
        assertThat(wire.smp(DirectedRoute.of(1, 2), 0x11, 0).getLong(64 + 20))
                .isEqualTo(far.guid().value());
        assertThat(sim.localPort().pathTo(new Lid(8))).hasSize(4);

        sim.faults().forEach(sim::clear);
        assertThat(wire.smp(2, 0x11, 0).getLong(64 + 12)).isEqualTo(own.value());
    }

    @Test
    void aWrongEntrySurvivesSweepsAndMayLoop() {
        SimulatedPort down = uplink.peer().orElseThrow();
        sim.set(SubnetFault.misrouted(down.node(), far.lid(), down.number()));
        sim.subnetManager().sweep();

        assertThat(wire.smp(down.lid().value(), 0x19, 0).get(64 + 8)).isEqualTo((byte) down.number());
        assertThat(wire.counters(8, 1)).isNull();
    }

    @Test
    void anyMixOfFaultsClearsToAHealthyFabric() {
        String healthy = TopologyText.standard(sim.topology());
        Random random = new Random(3);
        for (int round = 0; round < 50; round++) {
            for (int i = 0; i < 6; i++) {
                SimulatedPort port = sim.switches().get(random.nextInt(6)).port(1 + random.nextInt(4));
                List<Fault> choices = List.of(
                        CableFault.pulled(port),
                        CableFault.flapping(port, SECOND, SECOND),
                        CableFault.degraded(port, LinkWidth.X1),
                        CableFault.stuck(port, PortState.INIT),
                        NodeFault.switchedOff(port.node()),
                        NodeFault.wrongGuid(port.node(), new Guid(i)),
                        SubnetFault.wrongLid(port, new Lid(i)),
                        SubnetFault.misrouted(port.node(), new Lid(8), port.number()),
                        SubnetFault.secondMaster(port),
                        SubnetFault.managerFailed(SECOND));
                sim.set(choices.get(random.nextInt(choices.size())));
                assertThatRememberedArrivalsHold();
                sim.advance(Duration.ofMillis(random.nextInt(1_500)));
                assertThatRememberedArrivalsHold();
            }
            List<Fault> faults = new ArrayList<>(sim.faults());
            Collections.shuffle(faults, random);
            for (Fault fault : faults) {
                sim.clear(fault);
                assertThatRememberedArrivalsHold();
            }
            sim.advance(SECOND);

            assertThat(TopologyText.standard(sim.topology()))
                    .as("after %s", faults)
                    .isEqualTo(healthy);
            assertThat(wire.counters(8, 1)).isNotNull();
        }
    }

    /** A new subnet remembers nothing, so it follows the tables anew. */
    private void assertThatRememberedArrivalsHold() {
        Subnet subnet = sim.localPort().simulation.subnet;
        Port source = sim.localPort().port;
        for (int lid = 1; lid <= sim.nodes().size(); lid++) {
            for (boolean smp : List.of(true, false)) {
                assertThat(subnet.forwarding.arrival(source, lid, smp))
                        .isSameAs(new Subnet().forwarding.arrival(source, lid, smp));
            }
        }
    }

    @Test
    void aFaultOfAnotherFabricIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SimulatedFabric.fatTree(2)
                        .set(MadFault.lost().at(far.node()).times(1)))
                .withMessageContaining("another simulated fabric");
    }
}
