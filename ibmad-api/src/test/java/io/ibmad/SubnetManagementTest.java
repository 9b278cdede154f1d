package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.NodeAddress;
import io.ibmad.address.NodePort;
import io.ibmad.address.PKey;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.ManagementClass;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.SmState;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitration;
import io.ibmad.smp.table.VlArbitrationBlock;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulationBuilder;
import io.ibmad.testkit.device.DeviceProfile;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SubnetManagementTest {
    static final Lid HERE = new Lid(1);
    static final Lid LEAF = new Lid(2);
    static final Lid THERE = new Lid(3);

    private final SimulatedFabric sim = twoHosts(DeviceProfile.HDR).build();

    @AutoClose
    private final Fabric fabric = Fabric.builder().allowWrites().open(sim.port());

    private final SubnetManagement subnet = fabric.subnet();

    /** Port 1 of "here" is on port 1 of "leaf", and port 2 of "there" on its port 2. */
    static SimulationBuilder twoHosts(DeviceProfile devices) {
        return SimulatedFabric.builder()
                .devices(devices)
                .addAdapter("here")
                .lid(HERE.value())
                .addSwitch("leaf", 4)
                .lid(LEAF.value())
                .addAdapter("there", 2)
                .lid(2, THERE.value())
                .cable("here", 1, "leaf", 1)
                .cable("leaf", 2, "there", 2);
    }

    @Test
    void everyKindOfAddressReachesTheNode() {
        List<NodeAddress> addresses = List.of(
                THERE,
                sim.node("there").port(2).guid(),
                sim.node("there").port(2).gid(),
                DirectedRoute.of(1, 2),
                DirectedRoute.of(2).startingAt(LEAF));
        assertThat(addresses).allSatisfy(address -> {
            assertThat(subnet.get(NodeDescription.TYPE, address).text()).isEqualTo("there");
            assertThat(subnet.getAsync(NodeInfo.TYPE, address, 0).join().localPortNum())
                    .isEqualTo(2);
        });
    }

    @Test
    void aBadAddressIsRefusedBeforeAnythingIsSent() {
        assertThatIllegalArgumentException().isThrownBy(() -> subnet.getAsync(NodeInfo.TYPE, Lid.NONE, 0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> subnet.getAll(NodeInfo.TYPE, targets(Stream.of(THERE, DirectedRoute.of(7)))));
        assertThatIllegalArgumentException().isThrownBy(() -> subnet.link(LEAF, 255));
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void tablesAndLinksNeedNoSubnetManager() {
        SimulatedFabric bare =
                twoHosts(DeviceProfile.EDR).withoutSubnetManager().build();
        try (Fabric unmanaged = Fabric.open(bare.port())) {
            DirectedRoute leaf = DirectedRoute.of(1);
            assertThat(unmanaged.subnet().link(leaf, 2)).hasToString("4x EDR Initialize/LinkUp");
            assertThat(unmanaged.subnet().pKeys(leaf.then(2), 0)).isNotEmpty();
            assertThat(unmanaged.subnet().slToVl(leaf, 2)).hasSize(5);
        }
    }

    @Test
    void aBulkGetKeepsItsOrderAndFailsOnlyWhatIsMissing() {
        List<Outcome<NodeDescription>> outcomes = subnet.getAll(
                NodeDescription.TYPE, targets(Stream.of(THERE, new Guid(42), new Lid(99), DirectedRoute.of(1))));
        assertThat(outcomes.get(0).orElseThrow().text()).isEqualTo("there");
        assertThatThrownBy(outcomes.get(1)::orElseThrow).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(outcomes.get(2)::orElseThrow).isInstanceOf(MadTimeoutException.class);
        assertThat(outcomes.get(3).orElseThrow().text()).isEqualTo("leaf");
    }

    @Test
    void aSilentAdministratorIsWaitedForOnce() {
        sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));
        Stream<NodeAddress> guids = LongStream.rangeClosed(1, 100).mapToObj(Guid::new);
        List<Outcome<NodeInfo>> outcomes =
                subnet.getAll(NodeInfo.TYPE, targets(Stream.concat(guids, Stream.of(THERE))));
        assertThat(outcomes.subList(0, 100)).hasOnlyElementsOfType(Outcome.Failure.class);
        assertThat(outcomes.getLast()).isInstanceOf(Outcome.Success.class);
        assertThat(sim.clock().elapsed()).isLessThan(Duration.ofSeconds(30));
    }

    static List<LinkSpeed> speeds() {
        return LinkSpeed.KNOWN;
    }

    @ParameterizedTest
    @MethodSource("speeds")
    void bothEndsOfALinkKnowItsSpeed(LinkSpeed speed) {
        try (Fabric other =
                Fabric.open(twoHosts(DeviceProfile.of(speed)).build().port())) {
            assertThat(List.of(other.subnet().link(LEAF, 2), other.subnet().link(THERE, 0)))
                    .allSatisfy(link -> {
                        assertThat(link.speed()).isEqualTo(speed);
                        assertThat(link.width()).isEqualTo(LinkWidth.X4);
                    });
            assertThat(other.subnet().link(LEAF, 3))
                    .hasToString("Down/Polling")
                    .returns(0L, LinkStatus::dataBitsPerSecond);
        }
    }

    @Test
    void aDeviceThatIgnoresTheVendorAttributeStillHasALink() {
        sim.set(MadFault.lost().matching(mad -> mad.attributeId() == MellanoxExtendedPortInfo.TYPE.id()));
        assertThat(subnet.link(LEAF, 2).speed()).isEqualTo(LinkSpeed.HDR);
    }

    @Test
    void tablesComeBackWholeAndInOrder() {
        subnet.set(PKeyBlock.of(List.of(new PKey(0), new PKey(0x8033))), THERE, PKeyBlock.modifier(0, 1));
        SlToVlTable lanes = SlToVlTable.of(List.of(3, 2, 1));
        subnet.set(lanes, LEAF, SlToVlTable.modifier(4, 2));
        VlArbitration.Turn turn = new VlArbitration.Turn(2, 77);
        subnet.set(VlArbitrationBlock.of(List.of(turn)), LEAF, VlArbitrationBlock.modifier(2, 3));

        assertThat(subnet.pKeys(THERE, 2))
                .hasSize(subnet.get(NodeInfo.TYPE, THERE).partitionCap())
                .startsWith(PKey.DEFAULT)
                .element(33)
                .isEqualTo(new PKey(0x8033));
        assertThat(subnet.slToVl(LEAF, 2).indexOf(lanes)).isEqualTo(4);
        assertThat(subnet.vlArbitration(LEAF, 2).high()).startsWith(turn);
        assertThat(subnet.vlArbitration(LEAF, 2).low()).isNotEmpty().doesNotContain(turn);
        assertThat(subnet.guids(THERE)).startsWith(sim.node("there").port(2).guid());
    }

    @Test
    void anAdaptersOtherPortIsNotMistakenForTheOneAddressed() {
        assertThatThrownBy(() -> subnet.pKeys(THERE, 1))
                .isInstanceOf(NotSupportedException.class)
                .hasMessageContaining("enters the adapter by port 2");
        assertThatThrownBy(() -> subnet.vlArbitration(LEAF, 5)).isInstanceOf(NotFoundException.class);
    }

    @Test
    void bulkPKeysMatchSingleReadsAndSurviveADeadNode() {
        sim.subnetManager().setPartition(0x11, List.of(sim.localPort()), List.of());
        sim.set(NodeFault.silent(sim.node("there")));
        List<Outcome<List<PKey>>> tables = subnet.pKeys(
                List.of(new NodePort(LEAF, 1), new NodePort(THERE, 2), new NodePort(LEAF, 9), new NodePort(HERE, 1)));
        assertThat(tables.get(0).orElseThrow()).isNotEmpty().isEqualTo(subnet.pKeys(LEAF, 1));
        assertThatThrownBy(tables.get(1)::orElseThrow).isInstanceOf(MadTimeoutException.class);
        assertThatThrownBy(tables.get(2)::orElseThrow).isInstanceOf(NotFoundException.class);
        assertThat(tables.get(3).orElseThrow()).contains(new PKey(0x8011));
    }

    @Test
    void smInfoFollowsTheMaster() {
        assertThat(subnet.smInfo().guid()).isEqualTo(sim.localPort().guid());
        sim.subnetManager().failOverTo(sim.node("there").port(2));
        assertThat(subnet.smInfo().guid()).isEqualTo(sim.node("there").port(2).guid());
        assertThat(subnet.smInfo().state()).isEqualTo(SmState.MASTER);
    }

    private static List<SmpTarget> targets(Stream<NodeAddress> nodes) {
        return nodes.map(node -> new SmpTarget(node, 0)).toList();
    }
}
