package io.ibmad.testkit;

import static io.ibmad.testkit.Wire.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadTransport;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdministratorTest {
    private static final int DATA = 56;
    private static final int NODES = 0x11;
    private static final int PATHS = 0x35;
    private static final int MEMBERS = 0x38;

    private final SimulatedFabric sim = SubnetAgentTest.line().build();
    private final Wire wire = new Wire(sim);
    private final SimulatedPort b = sim.node("b").port(2);

    @ParameterizedTest
    @CsvSource({
        "0x11,112,4",
        "0x12,72,32",
        "0x13,16,20",
        "0x14,24,2",
        "0x15,72,2",
        "0x17,72,3",
        "0x18,32,1",
        "0x20,8,6",
        "0x30,72,4",
        "0x33,72,14",
        "0x35,64,16",
        "0x36,72,16"
    })
    void aTableIsOneMessage(int attribute, int stride, int records) {
        ByteBuffer table = wire.ask(request(Method.GET_TABLE, attribute, 0).putLong(36, 1), 1);

        assertThat(table.get(3)).isEqualTo((byte) 0x92);
        assertThat(table.getShort(44) * 8).isEqualTo(stride);
        assertThat(table.capacity()).isEqualTo(DATA + records * stride);
    }

    @Test
    void aGetNeedsExactlyOneMatchAndATableNone() {
        assertThat(status(wire.ask(request(Method.GET, NODES, 0), 1))).isEqualTo(0x400);
        assertThat(status(wire.ask(request(Method.GET, NODES, 1).putShort(DATA, (short) 9), 1)))
                .isEqualTo(0x300);
        assertThat(wire.ask(request(Method.GET_TABLE, NODES, 1).putShort(DATA, (short) 9), 1)
                        .capacity())
                .isEqualTo(DATA);
        assertThat(wire.ask(request(Method.GET, NODES, 1 << 8).putLong(DATA + 24, 0xb02), 1)
                        .getShort(DATA))
                .isEqualTo((short) 2);
    }

    @Test
    void anyLidOfAPortFindsIt() {
        Wire wide = new Wire(SubnetAgentTest.line().lmc(2).build());

        ByteBuffer record = wide.ask(request(Method.GET, NODES, 1).putShort(DATA, (short) 15), 4);

        assertThat(record.getShort(DATA)).isEqualTo((short) 12);
    }

    @Test
    void keysAreForTheTrusted() {
        sim.set(NodeFault.mKeyProtected(b.node(), 77, 0));
        ByteBuffer portInfo = request(Method.GET, 0x12, 1).putShort(DATA, (short) 2);

        assertThat(wire.ask(portInfo, 1).getLong(DATA + 4)).isZero();
        assertThat(wire.ask(portInfo.putLong(36, 1), 1).getLong(DATA + 4)).isEqualTo(77);
        assertThat(wire.ask(portInfo.putLong(36, 2), 1)).isNull();
        assertThat(status(wire.ask(request(Method.GET_TABLE, 0x33, 0), 1))).isEqualTo(0x200);
    }

    @Test
    void limitedMembersSeeAndReachOnlyFullOnes() {
        SimulatedFabric tree = SimulatedFabric.builder().fatTree(3, 6).build();
        tree.subnetManager()
                .setPartition(
                        0x7fff,
                        List.of(),
                        List.of(tree.node(2).port(1), tree.node(3).port(1)));
        Wire limited = new Wire(tree.node(2).open());

        assertThat(status(limited.ask(request(Method.GET, NODES, 1).putShort(DATA, (short) 3), 1)))
                .isEqualTo(0x300);
        assertThat(limited.counters(3, 1)).isNull();
        assertThat(limited.counters(1, 1)).isNotNull();
    }

    @Test
    void aPathHasTheRateOfItsSlowestLink() {
        sim.set(CableFault.degraded(sim.node("near").port(3), LinkWidth.X1));

        ByteBuffer path = wire.ask(request(Method.GET, PATHS, 0x30).putInt(DATA + 40, 2 << 16 | 1), 1);

        assertThat(path.getLong(DATA + 16)).isEqualTo(0xb02);
        assertThat(path.getShort(DATA + 50)).isEqualTo((short) 0xffff);
        assertThat(path.get(DATA + 54)).isEqualTo((byte) 0x85);
        assertThat(path.get(DATA + 55)).isEqualTo((byte) (0x80 | 20));
        assertThat(status(wire.ask(request(Method.GET, PATHS, 1), 1))).isEqualTo(0x600);
    }

    @Test
    void aJoinCreatesAGroupAndTheLastLeaveDeletesIt() {
        assertThat(status(wire.ask(membership(Method.SET, 0x1_0003), 1))).isEqualTo(0x600);

        ByteBuffer joined = wire.ask(membership(Method.SET, 0x1_30c7), 1);
        assertThat(joined.getShort(DATA + 36)).isEqualTo((short) 0xc001);
        assertThat(wire.smp(11, 0x1b, 0).getShort(64 + 2)).isEqualTo((short) (1 << 2));
        ByteBuffer groups = wire.ask(request(Method.GET_TABLE, MEMBERS, 0), 1);
        assertThat(groups.capacity()).isEqualTo(DATA + 2 * 56);
        assertThat(groups.getLong(DATA + 56 + 24)).as("a member's identity").isZero();

        assertThat(wire.ask(membership(Method.DELETE, 0x1_0003), 1).getShort(2)).isEqualTo((short) 0x0295);
        assertThat(wire.ask(request(Method.GET_TABLE, MEMBERS, 0), 1).capacity())
                .isEqualTo(DATA + 56);
        assertThat(status(wire.ask(membership(Method.DELETE, 0x1_0003), 1))).isEqualTo(0x200);
    }

    @Test
    void aServiceIsKeptWithoutShowingItsKey() {
        ByteBuffer service = request(Method.SET, 0x31, 0x7f).putLong(DATA, 99).putLong(DATA + 32, 5);
        assertThat(status(wire.ask(service, 1))).isZero();

        ByteBuffer found = wire.ask(request(Method.GET, 0x31, 1).putLong(DATA, 99), 1);

        assertThat(found.getLong(DATA)).isEqualTo(99);
        assertThat(found.getLong(DATA + 32)).isZero();
    }

    @Test
    void aSubscriberHearsOfALinkAndThenOfThePortBehindIt() {
        subscribe();
        subscribe();
        assertThat(sim.subnetManager().subscriptionCount()).isOne();

        sim.set(CableFault.pulled(b));
        ByteBuffer linkChange = acknowledge();
        assertThat(linkChange.getShort(DATA + 4)).isEqualTo((short) 128);
        assertThat(linkChange.getShort(DATA + 10)).isEqualTo((short) 11);

        sim.subnetManager().sweep();
        ByteBuffer gone = acknowledge();
        assertThat(gone.getShort(DATA + 4)).isEqualTo((short) 65);
        assertThat(gone.getLong(DATA + 24)).isEqualTo(0xb02);

        sim.advance(Duration.ofMinutes(1));
        assertThat(wire.transport.receive(new Delivery(), 0))
                .as("a repeated Report")
                .isFalse();
    }

    @Test
    void aGroupIsReportedWithItsFirstAndLastFullMember() {
        subscribe();

        sim.subnetManager().join(Gid.parse("ff12:401b:ffff::ffff:ffff"), List.of(b));
        assertThat(acknowledge().getShort(DATA + 4)).isEqualTo((short) 66);

        sim.set(CableFault.pulled(b));
        sim.subnetManager().sweep();
        assertThat(Stream.generate(() -> (int) acknowledge().getShort(DATA + 4)).limit(3))
                .containsExactly(128, 67, 65);
    }

    @Test
    void wrongKeysRaiseTheirTraps() {
        subscribe();
        sim.set(NodeFault.mKeyProtected(b.node(), 77, 2));
        wire.send(wire.mad(ManagementClass.SUBNET, Method.GET, NODES, 0), 2);
        assertThat(acknowledge().getInt(DATA + 4)).isEqualTo(256 << 16 | 2);

        sim.subnetManager().setPartition(0x7fff, List.of(), List.of());
        wire.send(wire.pma(Method.GET, 0x12, 2), 2);
        assertThat(acknowledge().getInt(DATA + 4)).isEqualTo(257 << 16 | 2);
    }

    @Test
    void aSubscriberThatLeftTheDefaultPartitionHearsNothing() {
        sim.subnetManager().failOverTo(b);
        wire.transport.claim(ManagementClass.ADMINISTRATION, Set.of(Method.REPORT));
        wire.ask(allTraps(), 2);
        sim.subnetManager().setPartition(0x7fff, List.of(), List.of());

        b.node().setDescription("renamed");

        assertThat(sim.subnetManager().subscriptionCount()).isOne();
        assertThat(wire.transport.receive(new Delivery(), 60_000_000_000L)).isFalse();
    }

    @Test
    void aStandbyTakesOverWithoutTheSubscriptions() {
        subscribe();
        sim.subnetManager().addStandby(b, 5);
        acknowledge();
        assertThat(wire.ask(request(Method.GET_TABLE, NODES, 0), 2)).isNull();

        sim.set(SubnetFault.managerFailed(Duration.ofSeconds(10)));
        assertThat(wire.ask(request(Method.GET_TABLE, NODES, 0), 1)).isNull();
        sim.advance(Duration.ofSeconds(10));

        assertThat(wire.transport.localPort().smLid()).isEqualTo(new Lid(2));
        assertThat(status(wire.ask(request(Method.GET_TABLE, NODES, 0), 2))).isZero();
        assertThat(sim.subnetManager().subscriptionCount()).isZero();
    }

    private void subscribe() {
        if (sim.subnetManager().subscriptionCount() == 0) {
            wire.transport.claim(ManagementClass.ADMINISTRATION, Set.of(Method.REPORT));
        }
        assertThat(status(wire.ask(allTraps(), 1))).isZero();
    }

    private ByteBuffer allTraps() {
        return request(Method.SET, 0x03, 0)
                .putShort(DATA + 16, (short) -1)
                .putShort(DATA + 22, (short) 0x0101)
                .putInt(DATA + 24, -1)
                .putInt(DATA + 28, 0x100)
                .putInt(DATA + 32, 0xffffff);
    }

    private ByteBuffer acknowledge() {
        Delivery report = wire.next();
        ByteBuffer bytes = Wire.bytes(report);
        assertThat(bytes.get(3)).isEqualTo((byte) 0x06);
        report.bytes()[3] = (byte) 0x86;
        wire.transport.send(report.bytes(), 256, report.source().orElseThrow(), MadTransport.NO_RESPONSE);
        return bytes;
    }

    private ByteBuffer membership(Method method, long mask) {
        return request(method, MEMBERS, mask)
                .putLong(DATA, 0xff12_0000_0000_0000L)
                .putLong(DATA + 8, 7)
                .putLong(DATA + 16, Gid.DEFAULT_PREFIX)
                .putLong(DATA + 24, 0xb02)
                .putShort(DATA + 40, (short) 0xffff)
                .put(DATA + 48, (byte) 1);
    }

    private ByteBuffer request(Method method, int attribute, long mask) {
        return wire.mad(ManagementClass.ADMINISTRATION, method, attribute, 0).putLong(48, mask);
    }
}
