package io.ibmad.testkit;

import static io.ibmad.testkit.Wire.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.testkit.device.DeviceProfile;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubnetAgentTest {
    private static final int NODE_INFO = 0x11;
    private static final int PORT_INFO = 0x15;
    private static final int SWITCH = 10;

    private final SimulatedFabric sim = line().build();
    private final Wire wire = new Wire(sim);

    /** a (LID 1) - [1] near (10) [3] - [4] far (11) [2] - [2] b (2). */
    static SimulationBuilder line() {
        return SimulatedFabric.builder()
                .addAdapter("a")
                .addAdapter("b", 2)
                .guid(new Guid(0xb00))
                .addSwitch("near", 20)
                .lid(SWITCH)
                .addSwitch("far", 8)
                .lid(11)
                .cable("a", 1, "near", 1)
                .cable("near", 3, "far", 4)
                .cable("far", 2, "b", 2);
    }

    @Test
    void aDirectedRouteFollowsTheCablesWithoutASubnetManager() {
        Wire bare = new Wire(line().withoutSubnetManager().build());

        ByteBuffer reply = bare.smp(DirectedRoute.of(1, 3, 2), NODE_INFO, 0);

        assertThat(reply.getShort(4)).isEqualTo((short) 0x8000);
        assertThat(reply.getLong(64 + 12)).isEqualTo(0xb00);
        assertThat(reply.getLong(64 + 20)).isEqualTo(0xb02);
        assertThat(reply.get(64 + 36)).isEqualTo((byte) 2);
        assertThat(reply.getInt(192)).isEqualTo(0x00_01_04_02);
        assertThat(bare.smp(DirectedRoute.of(1, 3, 2), PORT_INFO, 0).get(64 + 32) & 0xf)
                .isEqualTo(2);
        assertThat(bare.smp(SWITCH, NODE_INFO, 0)).isNull();
    }

    @Test
    void routesEndAtAnAdapterOrAnEmptyPort() {
        assertThat(wire.smp(DirectedRoute.of(1, 3, 2, 2), NODE_INFO, 0)).isNull();
        assertThat(wire.smp(DirectedRoute.of(1, 9), NODE_INFO, 0)).isNull();
    }

    @Test
    void aCombinedRouteStartsAtALid() {
        ByteBuffer reply = wire.smp(DirectedRoute.of(2).startingAt(new Lid(11)), 0x10, 0);

        assertThat(reply.getShort(64)).isEqualTo((short) ('b' << 8));
    }

    @Test
    void onlyPortZeroOfASwitchHasALidAndCapabilities() {
        ByteBuffer management = wire.smp(SWITCH, PORT_INFO, 0);
        ByteBuffer external = wire.smp(SWITCH, PORT_INFO, 3);

        assertThat(management.getInt(64 + 16)).isEqualTo(SWITCH << 16 | 1);
        assertThat(management.getInt(64 + 20) & 0x4000).isNotZero();
        assertThat(external.getLong(64 + 16)).isZero();
        assertThat(external.get(64 + 28)).isEqualTo((byte) 1);
        assertThat(status(wire.smp(SWITCH, PORT_INFO, 21))).isEqualTo(0x1c);
    }

    @ParameterizedTest
    @CsvSource({"SDR,1,0,0", "DDR,2,0,0", "QDR,4,0,0", "FDR10,4,0,0", "FDR,4,1,0", "HDR,4,4,0", "NDR,4,8,0", "XDR,4,0,1"
    })
    void eachGenerationReportsItsSpeedInItsOwnField(String speed, int legacy, int extended, int extended2) {
        DeviceProfile profile = DeviceProfile.of(LinkSpeed.parse(speed));
        Wire tree =
                new Wire(SimulatedFabric.builder().devices(profile).fatTree(2).build());

        ByteBuffer info = tree.smp(2, PORT_INFO, 1);

        assertThat(info.get(64 + 35) >> 4 & 0xf).isEqualTo(legacy);
        assertThat(info.get(64 + 62) >> 4 & 0xf).isEqualTo(extended);
        assertThat(info.get(64 + 56) >> 5 & 3).isEqualTo(extended2);
        assertThat(tree.smp(2, 0xff90, 1).get(64 + 15)).isEqualTo((byte) (speed.equals("FDR10") ? 1 : 0));
    }

    @Test
    void aSetDisablesAPortAndNarrowsALinkAtItsNextTraining() {
        assertThat(status(setPort(3, 0, 0, 1))).isZero();
        assertThat(sim.node("far").port(4).link().width()).isEqualTo(LinkWidth.X4);

        setPort(3, 0, 3, 0);
        assertThat(wire.smp(11, NODE_INFO, 0)).isNull();

        setPort(3, 0, 2, 0);
        sim.advance(Duration.ofSeconds(1));
        assertThat(wire.smp(11, PORT_INFO, 4).get(64 + 31)).isEqualTo((byte) 1);
        assertThat(sim.node("far").port(4).state()).isEqualTo(PortState.ACTIVE);
    }

    @Test
    void aSetThatEchoesActiveOrAsksForAMissingWidthIsRefused() {
        assertThat(status(setPort(3, 4, 0, 0))).isEqualTo(0x1c);
        assertThat(status(setPort(3, 0, 0, 8))).isEqualTo(0x1c);
    }

    @Test
    void aWrittenForwardingBlockSteersPackets() {
        ByteBuffer block = wire.smp(SWITCH, 0x19, 0);
        assertThat(block.getInt(64)).isEqualTo(0xff_01_03_ff);
        assertThat(block.getShort(64 + SWITCH)).isEqualTo((short) 0x00_03);

        assertThat(wire.counters(2, 2)).isNotNull();

        wire.ask(wire.set(block).put(64 + 2, (byte) 0xff), SWITCH);

        assertThat(wire.counters(2, 2)).isNull();
        assertThat(wire.counters(11, 2)).isNotNull();
    }

    @ParameterizedTest
    @CsvSource({"0x16,0x30000", "0x17,0x0103", "0x18,0x10003", "0x1b,0x10000000", "0x31,0", "0x10,0"})
    void aTableKeepsWhatWasSet(int attribute, int modifier) {
        wire.ask(wire.set(wire.smp(SWITCH, attribute, modifier)).putShort(64, (short) 0x4103), SWITCH);

        assertThat(wire.smp(SWITCH, attribute, modifier).getShort(64)).isEqualTo((short) 0x4103);
    }

    @Test
    void multicastTablesJoinTheMembers() {
        Gid broadcast = Gid.parse("ff12:401b:ffff::ffff:ffff");
        sim.subnetManager()
                .join(broadcast, List.of(sim.localPort(), sim.node("b").port(2)));

        assertThat(wire.smp(SWITCH, 0x1b, 0).getShort(64)).isEqualTo((short) (1 << 1 | 1 << 3));
        assertThat(wire.smp(11, 0x1b, 0).getShort(64)).isEqualTo((short) (1 << 2 | 1 << 4));
    }

    @Test
    void partitionsReachTheAdapterAndTheSwitchPortFacingIt() {
        sim.subnetManager()
                .setPartition(
                        0x12, List.of(sim.localPort()), List.of(sim.node("b").port(2)));

        assertThat(wire.smp(1, 0x16, 0).getInt(64)).isEqualTo(0xffff_8012);
        assertThat(wire.smp(11, 0x16, 2 << 16).getInt(64)).isEqualTo(0xffff_0012);
    }

    @Test
    void anMKeyHidesItselfThenGuardsGets() {
        Fault hidden = NodeFault.mKeyProtected(sim.node("near"), 77, 1);
        sim.set(hidden);
        assertThat(wire.smp(SWITCH, PORT_INFO, 0).getLong(64)).isZero();
        assertThat(setPort(3, 0, 3, 0)).isNull();
        sim.clear(hidden);

        sim.set(NodeFault.mKeyProtected(sim.node("near"), 77, 2));
        assertThat(wire.smp(SWITCH, NODE_INFO, 0)).isNull();
        ByteBuffer keyed =
                wire.mad(ManagementClass.SUBNET, Method.GET, PORT_INFO, 0).putLong(24, 77);
        assertThat(wire.ask(keyed, SWITCH).getLong(64)).isEqualTo(77);
        assertThat(sim.faults().toString()).doesNotContain("77");
    }

    @Test
    void onlyAManagerHasSmInfo() {
        assertThat(wire.smp(1, 0x20, 0).get(64 + 20)).isEqualTo((byte) 3);
        assertThat(status(wire.smp(2, 0x20, 0))).isEqualTo(0x0c);

        sim.set(SubnetFault.secondMaster(sim.node("b").port(2)));

        assertThat(wire.smp(2, 0x20, 0).get(64 + 20)).isEqualTo((byte) 3);
        assertThat(wire.smp(2, PORT_INFO, 0).getInt(64 + 20) & 2).isEqualTo(2);
    }

    @Test
    void generalInfoTellsTheFirmware() {
        sim.node("b").setProfile(DeviceProfile.HDR.withFirmware("20.31.1014"));

        ByteBuffer info = wire.ask(wire.mad(new ManagementClass(0x0a, 1, 0), Method.GET, 0x17, 0), 2);

        assertThat(List.of(info.getInt(24 + 76), info.getInt(24 + 80), info.getInt(24 + 84)))
                .containsExactly(20, 31, 1014);
    }

    @Test
    void noBytesMakeAnAgentFail() {
        Random random = new Random(5);
        List<ManagementClass> classes =
                List.of(ManagementClass.SUBNET, ManagementClass.ADMINISTRATION, ManagementClass.PERFORMANCE);
        int answered = 0;
        for (int round = 0; round < 100; round++) {
            Wire fresh = new Wire(line().build());
            for (int i = 0; i < 200; i++) {
                Method method = List.of(Method.GET, Method.SET, Method.GET_TABLE, Method.DELETE)
                        .get(random.nextInt(4));
                int modifier = random.nextBoolean() ? random.nextInt(4) : random.nextInt();
                ByteBuffer mad = fresh.mad(classes.get(random.nextInt(3)), method, random.nextInt(0x40), modifier);
                for (int at = 48; at < 256; at++) {
                    mad.put(at, (byte) (random.nextInt(1 + round % 8) == 0 ? random.nextInt() : 0));
                }
                answered += fresh.ask(mad, random.nextBoolean() ? 1 : SWITCH) == null ? 0 : 1;
            }
        }
        assertThat(answered).isGreaterThan(5_000);
    }

    private ByteBuffer setPort(int port, int state, int physicalState, int widths) {
        ByteBuffer mad = wire.set(wire.smp(SWITCH, PORT_INFO, port));
        return wire.ask(
                mad.put(64 + 29, (byte) widths).put(64 + 32, (byte) state).put(64 + 33, (byte) (physicalState << 4)),
                SWITCH);
    }
}
