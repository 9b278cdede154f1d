package io.ibmad.testkit;

import static io.ibmad.testkit.Wire.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadTransport;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What switches and ports do by themselves, whatever becomes of the subnet manager. */
class HardwareTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final int SWITCH_INFO = 0x12;
    private static final int PORT_INFO = 0x15;
    private static final int NEAR = 10;
    private static final int FAR = 11;

    private final SimulatedFabric sim = SubnetAgentTest.line().build();
    private final Wire wire = new Wire(sim);
    private final SimulatedPort b = sim.node("b").port(2);

    @Test
    void switchesKeepForwardingWhenTheManagersCableIsPulled() {
        SimulatedFabric tree = SimulatedFabric.builder().fatTree(8, 4).build();
        List<SimulatedPort> path = tree.node(2).port(1).pathTo(new Lid(5));

        tree.set(CableFault.pulled(tree.localPort()));
        tree.advance(SECOND);

        assertThat(tree.node(2).port(1).pathTo(new Lid(5))).hasSize(4).isEqualTo(path);
        assertThat(new Wire(tree.node(2).open()).counters(5, 1)).isNotNull();
    }

    @Test
    void theFarSideOfASplitKeepsBothItsTables() {
        sim.subnetManager().join(Gid.parse("ff12:401b:ffff::ffff:ffff"), List.of(sim.localPort(), b));

        sim.set(CableFault.pulled(sim.node("near").port(3)));
        sim.advance(SECOND);

        assertThat(new Wire(b.open()).smp(FAR, 0x1b, 0).getShort(64)).isEqualTo((short) (1 << 2 | 1 << 4));
        assertThat(wire.smp(NEAR, 0x1b, 0).getShort(64)).isEqualTo((short) (1 << 1));
        assertThat(wire.smp(NEAR, 0x19, 0).get(64 + 2)).isEqualTo((byte) 0xff);
    }

    @Test
    void aSwitchForwardsNothingAboveItsTop() {
        wire.ask(wire.set(wire.smp(NEAR, SWITCH_INFO, 0)).putShort(64 + 6, (short) NEAR), NEAR);
        wire.ask(wire.set(wire.smp(NEAR, 0x19, 0)), NEAR);
        assertThat(wire.smp(FAR, 0x11, 0)).isNull();

        wire.ask(wire.set(wire.smp(NEAR, SWITCH_INFO, 0)).putShort(64 + 6, (short) FAR), NEAR);
        assertThat(wire.smp(FAR, 0x11, 0)).isNotNull();
    }

    @Test
    void aRestartLosesLidAndKeysUntilTheManagerGivesThemBack() {
        sim.subnetManager().setPartition(0x12, List.of(b), List.of());
        DirectedRoute route = DirectedRoute.of(1, 3, 2);

        b.node().reboot();
        assertThat(wire.smp(route, PORT_INFO, 0).getInt(64 + 16)).isZero();
        assertThat(wire.smp(route, 0x16, 0).getInt(64)).isEqualTo(0xffff_0000);
        assertThat(sim.node(2)).isEqualTo(b.node());

        sim.advance(SECOND);
        assertThat(wire.smp(2, 0x16, 0).getInt(64)).isEqualTo(0xffff_8012);
    }

    @Test
    void aRestartedSwitchHasNoRoutesWhileThereIsNoManager() {
        PlantedFault failure = sim.set(SubnetFault.managerFailed(SECOND));
        sim.node("far").reboot();
        sim.advance(SECOND);
        assertThat(wire.smp(2, 0x11, 0)).isNull();

        failure.close();
        assertThat(wire.smp(2, 0x11, 0)).isNotNull();
        assertThat(sim.node("far").lid()).isEqualTo(new Lid(FAR));
    }

    @Test
    void aTrapIsAMadThatIsRepeatedUntilItIsRepressed() {
        sim.set(SubnetFault.managerFailed(SECOND));
        MadTransport manager = sim.port();
        manager.claim(ManagementClass.SUBNET, Set.of(Method.TRAP));
        Delivery trap = new Delivery();

        sim.set(CableFault.degraded(b, LinkWidth.X1));

        assertThat(manager.receive(trap, SECOND.toNanos())).isTrue();
        ByteBuffer first = Wire.bytes(trap);
        assertThat(first.getInt(0)).isEqualTo(0x01_01_01_05);
        assertThat(first.getInt(64 + 4)).isEqualTo(128 << 16 | FAR);
        assertThat(manager.receive(trap, SECOND.toNanos())).isTrue();
        assertThat(Wire.bytes(trap)).isEqualTo(first);

        byte[] repress = trap.bytes().clone();
        repress[3] = 0x07;
        manager.send(repress, 256, trap.source().orElseThrow(), MadTransport.NO_RESPONSE);
        assertThat(manager.receive(trap, 10 * SECOND.toNanos())).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "0x15, 3, 36, 0x3040, NeighborMTU",
        "0x15, 0, 8, 0x1234, GIDPrefix",
        "0x15, 0, 46, 0x0007, P_KeyViolations",
        "0x12, 0, 18, 0xc010, MulticastFDBTop"
    })
    void aSetIsApplied(int attribute, int modifier, int offset, int value, String field) {
        assertThat(status(set(attribute, modifier, offset, value))).isZero();

        assertThat(wire.smp(NEAR, attribute, modifier).getShort(64 + offset))
                .as(field)
                .isEqualTo((short) value);
    }

    @ParameterizedTest
    @CsvSource({
        "0x15, 3, 36, 0x6000, an MTU that it lacks",
        "0x15, 0, 32, 0x0030, port 0 disabled",
        "0x12, 0, 18, 0x0001, a unicast LID as MulticastFDBTop",
        "0xff90, 3, 10, 0x0001, FDR10 on a device without it"
    })
    void orElseItIsRefused(int attribute, int modifier, int offset, int value, String what) {
        assertThat(status(set(attribute, modifier, offset, value))).as(what).isEqualTo(0x1c);
    }

    @Test
    void aStuckLinkAndAWrongLidRefuseTheSetThatWouldMendThem() {
        sim.set(SubnetFault.managerFailed(SECOND));
        SimulatedPort stuck = sim.node("near").port(3);
        sim.set(CableFault.stuck(stuck, PortState.ARMED));
        assertThat(status(set(PORT_INFO, 3, 32, 0x0400))).isEqualTo(0x1c);
        assertThat(stuck.state()).isEqualTo(PortState.ARMED);

        sim.clear(CableFault.stuck(stuck, PortState.ARMED));
        assertThat(status(set(PORT_INFO, 3, 32, 0x0400))).isZero();
        assertThat(stuck.state()).isEqualTo(PortState.ACTIVE);

        sim.set(SubnetFault.wrongLid(stuck, new Lid(NEAR)));
        assertThat(status(set(PORT_INFO, 0, 16, 99))).isEqualTo(0x1c);
    }

    /** Writes back an attribute of the near switch with 16 bits changed, and no change of state unless they ask one. */
    private ByteBuffer set(int attribute, int modifier, int offset, int value) {
        ByteBuffer mad = wire.set(wire.smp(NEAR, attribute, modifier));
        if (attribute == PORT_INFO) {
            mad.putShort(64 + 32, (short) 0);
        }
        return wire.ask(mad.putShort(64 + offset, (short) value), NEAR);
    }
}
