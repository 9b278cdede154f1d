package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.SmpTarget;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PKeyTableRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortCapability;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SubnetAdministrationTest {
    private static final Gid BROADCAST = Gid.parse("ff12:401b:ffff::ffff:ffff");

    private final SimulatedFabric sim = SimulatedFabric.fatTree(8);

    @AutoClose
    private final Fabric fabric = Fabric.open(sim.port());

    private final SubnetAdministration administration = fabric.administration();

    @Test
    void getsOneRecordOrSaysWhyNot() {
        assertThat(administration.getAsync(nodeAt(3)).join().description().text())
                .isEqualTo(sim.node(3).description());
        assertThatThrownBy(() -> administration.get(nodeAt(999)))
                .isInstanceOf(NotFoundException.class)
                .hasMessageStartingWith("Cannot get NodeRecord[LID=999] from the SA at LID 1: no record matches.");
        assertThatThrownBy(() -> administration.get(SaQuery.of(NodeRecord.TYPE)))
                .isInstanceOfSatisfying(
                        MadStatusException.class,
                        e -> assertThat(SaStatus.of(e.status())).contains(SaStatus.TOO_MANY_RECORDS));
        assertThat(administration.classPortInfo().classVersion()).isEqualTo(2);
    }

    @Test
    void tablesMayBeEmptyEvenByStatus() {
        assertThat(administration.getTable(NodeRecord.TYPE)).hasSameSizeAs(sim.nodes());
        assertThat(administration.getTableAsync(nodeAt(999)).join()).isEmpty();
        sim.set(MadFault.refused(SaStatus.NO_RECORDS.status()));
        assertThat(administration.getTable(NodeRecord.TYPE)).isEmpty();
    }

    @Test
    void readsMoreThanFiftyThousandRecords() {
        SimulatedFabric large = SimulatedFabric.fatTree(224);
        try (Fabric other = Fabric.open(large.port())) {
            List<PathRecord> paths = other.administration().getTable(PathRecord.TYPE);
            long pairs = paths.stream()
                    .map(path -> List.of(path.slid(), path.dlid()))
                    .distinct()
                    .count();
            assertThat(pairs)
                    .isGreaterThan(50_000)
                    .isEqualTo(paths.size())
                    .isEqualTo((long) large.nodes().size() * large.nodes().size());
        }
    }

    @Test
    void aTruncatedTableFails() {
        sim.set(MadFault.truncated(256));
        assertThatThrownBy(() -> administration.getTable(NodeRecord.TYPE))
                .isInstanceOf(MalformedMadException.class)
                .hasMessageContaining("truncated");
    }

    @Test
    void theSmKeyOpensRecordsAndStaysOutOfMessages() {
        sim.subnetManager().setKey(0x5ec2e7);
        assertThatThrownBy(() -> administration.getTable(PKeyTableRecord.TYPE)).hasMessageContaining("need the SM_Key");
        try (Fabric trusted = Fabric.builder().smKey(0x5ec2e7).open(sim.port())) {
            assertThat(trusted.administration().getTable(PKeyTableRecord.TYPE)).isNotEmpty();
            sim.subnetManager().setKey(1);
            assertThatThrownBy(() -> trusted.administration().get(nodeAt(1)))
                    .isInstanceOf(MadTimeoutException.class)
                    .hasMessageContaining("wrong SM_Key")
                    .hasMessageNotContaining("5ec2e7");
        }
    }

    @Test
    void followsTheSubnetManagerToAnotherLid() {
        sim.subnetManager().failOverTo(sim.node(5).port(1));
        assertThat(administration.get(nodeAt(3)).lid()).isEqualTo(new Lid(3));

        sim.set(NodeFault.silent(sim.node(5)));
        sim.subnetManager().failOverTo(sim.node(6).port(1));
        assertThat(administration.get(nodeAt(3)).lid()).isEqualTo(new Lid(3));

        sim.subnetManager().failOverTo(sim.node(7).port(1));
        sim.log().clear();
        assertThat(administration.getTable(nodeAt(3))).hasSize(1);
        assertThat(sim.log().mads()).extracting(mad -> mad.to().lid()).containsExactly(new Lid(7));
    }

    @Test
    void resolvesEachAddressOfAPortWithSeveralLids() {
        SimulatedFabric wide = SimulatedFabric.builder().fatTree(4).lmc(2).build();
        SimulatedPort port = wide.adapters().getLast().port(1);
        Lid last = new Lid(port.lid().value() + 3);
        try (Fabric other = Fabric.open(wide.port())) {
            assertThat(List.of(port.lid(), last, port.guid(), port.gid()))
                    .map(other.administration()::resolve)
                    .containsOnly(new EndPort(port.lid(), 2, port.gid()));
            assertThat(other.administration().resolve(port.guid()).lastLid()).isEqualTo(last);
            assertThat(other.administration().paths(wide.localPort().guid(), last))
                    .isNotEmpty()
                    .allMatch(path -> path.dlid().equals(last));
            SimulatedNode leaf = wide.switches().getFirst();
            assertThat(other.administration().resolve(leaf.guid()).lastLid()).isEqualTo(leaf.lid());
        }
    }

    @Test
    void aGuidFollowsItsPortToANewLid() {
        SimulatedPort port = sim.node(3).port(1);
        assertThat(administration.resolve(port.guid()).lid()).isEqualTo(new Lid(3));
        sim.set(SubnetFault.lidsSwapped(port, sim.node(4).port(1)));
        assertThat(administration.resolve(port.guid()).lid()).isEqualTo(new Lid(4));
    }

    @Test
    void refusesAddressesOfNoLocalPort() {
        assertThatThrownBy(() -> fabric.perfCounters(new Guid(77), 1))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("GUID 0x000000000000004d");
        sim.log().clear();
        Gid foreign = new Gid(0xfec0L << 48, sim.node(3).port(1).guid().value());
        assertThatThrownBy(() -> administration.resolve(foreign))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("not in this subnet");
        assertThatIllegalArgumentException().isThrownBy(() -> administration.resolve(BROADCAST));
        assertThatIllegalArgumentException().isThrownBy(() -> administration.resolve(new Guid(0)));
        assertThatIllegalArgumentException().isThrownBy(() -> administration.join(foreign));
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void joiningAndLeavingNeedWrites() {
        assertThatThrownBy(() -> administration.join(BROADCAST)).isInstanceOf(ReadOnlyException.class);
        assertThatThrownBy(() -> administration.leave(BROADCAST)).isInstanceOf(ReadOnlyException.class);
        assertThat(sim.log().count()).isZero();
        try (Fabric writer = Fabric.builder().allowWrites().smKey(1).open(sim.port())) {
            SubnetAdministration trusted = writer.administration();
            assertThat(trusted.join(BROADCAST).mlid()).isEqualTo(Lid.FIRST_MULTICAST);
            assertThat(trusted.getTable(trusted.membership(BROADCAST))).hasSize(1);
            trusted.leave(BROADCAST);
            assertThat(trusted.getTable(trusted.membership(BROADCAST))).isEmpty();
        }
    }

    private static SaQuery<NodeRecord> nodeAt(int lid) {
        return SaQuery.of(NodeRecord.TYPE).where(NodeRecord.LID, lid);
    }

    @Test
    void aFailureNamesItsQueryOnOneLine() {
        sim.set(MadFault.lost());
        assertThatThrownBy(() -> administration.getTable(PortInfoRecord.withCapability(PortCapability.SM)))
                .hasMessageStartingWith("Cannot get every PortInfoRecord[CapabilityMask=0x2] from the SA");
    }

    @Test
    void manyGuidsAreLookedUpAtOnceAndAnUnknownOneFailsAlone() {
        List<Outcome<Lid>> lids = administration.lids(List.of(
                sim.node(3).port(1).guid(),
                new Guid(5),
                new Lid(7),
                sim.node(4).port(1).guid()));

        assertThat(lids.get(0).orElseThrow()).isEqualTo(new Lid(3));
        assertThatThrownBy(lids.get(1)::orElseThrow).isInstanceOf(NotFoundException.class);
        assertThat(lids.get(2).orElseThrow()).isEqualTo(new Lid(7));
        assertThat(lids.get(3).orElseThrow()).isEqualTo(new Lid(4));
        assertThat(sim.log().count()).isEqualTo(3);
        assertThat(sim.log().mostInFlight()).isEqualTo(2);
    }

    @Test
    void aBulkLookupFollowsAFailover() {
        sim.subnetManager().failOverTo(sim.node(5).port(1));
        assertThat(fabric.raw()
                        .generalInfo(List.of(
                                sim.node(3).port(1).guid(), sim.node(4).port(1).guid())))
                .hasSize(2)
                .hasOnlyElementsOfType(Outcome.Success.class);
    }

    @Test
    void theLocalPortsLidIsKnownWithoutAsking() {
        assertThat(administration.lid(fabric.localPort().guid())).isEqualTo(new Lid(1));
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void theDeadlineOfABulkCallCoversItsLookups() {
        sim.set(MadFault.lost());
        fabric.subnet().getAll(NodeInfo.TYPE, List.of(new SmpTarget(new Guid(5), 0)), Duration.ofMillis(100));
        assertThat(sim.clock().elapsed()).isLessThan(Duration.ofSeconds(2));
    }

    @Test
    void anImpossibleAddressIsRefusedBeforeAnythingIsSent() {
        Mad request = Mad.request(ManagementClass.PERFORMANCE, Method.GET, 1, 0);
        assertThatIllegalArgumentException().isThrownBy(() -> fabric.raw().callAsync(Lid.NONE, request));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fabric.performance().countersAsync(new Guid(0), 1));
        assertThatIllegalArgumentException().isThrownBy(() -> fabric.subnet().getAsync(NodeInfo.TYPE, BROADCAST, 0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fabric.subnet()
                        .getAll(NodeInfo.TYPE, List.of(new SmpTarget(new Guid(5), 0), new SmpTarget(Lid.NONE, 0))));
        assertThat(sim.log().count()).isZero();
    }
}
