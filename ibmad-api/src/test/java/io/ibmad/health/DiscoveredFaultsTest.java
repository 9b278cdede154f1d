package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.health.Stage.Coverage;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.pma.Counter;
import io.ibmad.smp.NodeInfo;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.Fault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults of subnet managers, nodes, addresses and links. */
class DiscoveredFaultsTest extends Checkup {
    @Test
    void noManagerExplainsEveryLinkInInit() {
        sim = SimulatedFabric.builder().fatTree(16, 8).withoutSubnetManager().build();
        HealthReport report = check(Health::routes);

        assertThat(only(Problem.NO_MASTER, report).symptoms())
                .extracting(Finding::summary)
                .containsExactly("32 links are up but not Active");
        assertThat(stage("errors", report).coverage()).isEqualTo(Coverage.NOT_RUN);
    }

    @Test
    void aMasterThatDiedIsMissed() {
        sim.set(SubnetFault.managerFailed(Duration.ofHours(1)));
        only(Problem.NO_MASTER, check());
    }

    @Test
    void aStandbyIsFineButASecondMasterIsNot() {
        sim.subnetManager().addStandby(host(3), 1);
        assertThat(faults(check())).isEmpty();

        sim.set(SubnetFault.secondMaster(host(9)));
        assertThat(ids(only(Problem.SEVERAL_MASTERS, check()))).containsExactlyInAnyOrder(id(host(0)), id(host(9)));
    }

    @Test
    void silentHostsAreOneFindingEach() {
        sim.set(NodeFault.silent(host(5).node()));
        sim.set(NodeFault.silent(host(14).node()));

        assertThat(faults(check()))
                .allMatch(finding -> finding.problem().equals(Problem.SILENT_NODE))
                .map(Checkup::ids)
                .containsExactlyInAnyOrder(
                        List.of(id(host(5).peer().orElseThrow())),
                        List.of(id(host(14).peer().orElseThrow())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"leaf0002", "spine0001"})
    void aSilentSwitchIsOneFinding(String name) {
        Topology saved = sim.topology();
        sim.set(NodeFault.silent(sim.node(name)));
        Finding finding =
                only(Problem.SILENT_NODE, check(health -> health.routes().expecting(saved)));

        assertThat(finding.ports()).hasSize(4);
        assertThat(finding.symptoms()).anyMatch(symptom -> symptom.summary().contains(name));
    }

    @Test
    void aSilentMasterIsNotTakenForNone() {
        sim.subnetManager().failOverTo(host(9));
        sim.set(NodeFault.silent(host(9).node()));
        HealthReport report = check();

        only(Problem.SILENT_NODE, report);
        assertThat(stage("managers", report).coverage()).isEqualTo(Coverage.NOT_RUN);
    }

    @Test
    void aNodeThatStopsAnsweringIsOneFinding() {
        sim.set(MadFault.lost().at(host(6).node()).matching(mad -> mad.attributeId() != NodeInfo.TYPE.id()));
        assertAtCable(only(Problem.SILENT_NODE, check()), host(6));
    }

    @Test
    void aNodeWithoutARouteIsUnreachable() {
        sim.set(SubnetFault.misrouted(sim.node("leaf0000"), host(9).lid(), 255));
        HealthReport report = check();

        Finding finding = only(Problem.UNREACHABLE_NODE, report);
        assertThat(finding.ports()).isEmpty();
        assertThat(finding.evidence()).singleElement().asString().contains("node00009", "leaf0000", "no route");
        assertThat(stage("errors", report).coverage()).isEqualTo(Coverage.PARTIAL);
    }

    @Test
    void aHostWithAnothersGuidIsOneFinding() {
        sim.set(NodeFault.duplicateGuid(host(9).node(), host(2).node()));
        assertThat(only(Problem.DUPLICATE_GUID, check()).places())
                .hasSize(2)
                .anyMatch(place -> place.contains("leaf0000 port 3"))
                .anyMatch(place -> place.contains("leaf0002 port 2"));
    }

    @Test
    void aSwitchWithAnothersGuidIsOneFinding() {
        sim.set(NodeFault.duplicateGuid(sim.node("leaf0003"), sim.node("leaf0001")));
        only(Problem.DUPLICATE_GUID, check());
    }

    @Test
    void aZeroGuidIsFound() {
        sim.set(NodeFault.wrongGuid(host(7).node(), new Guid(0)));
        assertAtCable(only(Problem.ZERO_GUID, check()), host(7));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 0xc001, 0xffff})
    void aLidThatIsNotUnicastIsFound(int lid) {
        sim.set(SubnetFault.wrongLid(host(7), new Lid(lid)));
        assertAtCable(only(Problem.BAD_LID, check(Health::routes)), host(7));
    }

    @Test
    void aDuplicateLidIsOneFinding() {
        sim.set(SubnetFault.duplicateLid(host(7), host(12)));
        assertThat(ids(only(Problem.DUPLICATE_LID, check(Health::routes))))
                .containsExactlyInAnyOrder(id(host(7)), id(host(12)));
    }

    @Test
    void aLidWithinAnothersRangeIsADuplicate() {
        sim = SimulatedFabric.builder().fatTree(16, 8).lmc(2).build();
        assertThat(faults(check())).isEmpty();

        SimulatedPort spine = sim.node("spine0001").port(0);
        sim.set(SubnetFault.wrongLid(spine, new Lid(host(12).lid().value() + 2)));
        assertThat(ids(only(Problem.DUPLICATE_LID, check()))).containsExactlyInAnyOrder(id(spine), id(host(12)));
    }

    @Test
    void aLidThatDoesNotFitItsLmcIsBad() {
        sim = SimulatedFabric.builder().fatTree(16, 8).lmc(2).build();
        sim.set(SubnetFault.wrongLid(host(7), new Lid(host(7).lid().value() + 1)));
        assertAtCable(only(Problem.BAD_LID, check()), host(7));
    }

    @Test
    void linksStuckInInitOrArmedAreFound() {
        for (PortState state : List.of(PortState.INIT, PortState.ARMED)) {
            Fault stuck = CableFault.stuck(host(10), state);
            sim.set(stuck);
            Finding finding = only(Problem.INACTIVE_LINK, check(Health::routes));
            assertAtCable(finding, host(10));
            assertThat(finding.evidence()).contains("node00010 mlx5_0 port 1 is in " + state);
            sim.clear(stuck);
        }
    }

    @Test
    void aSwitchThatWasNeverConfiguredIsOneFinding() {
        sim.node("leaf0002").ports().forEach(port -> sim.set(CableFault.stuck(port, PortState.INIT)));
        assertThat(only(Problem.INACTIVE_LINK, check()).ports()).hasSize(8);
    }

    @Test
    void aSlowLinkIsFoundButAnOlderDeviceIsFine() {
        host(3).node().setProfile(DeviceProfile.EDR);
        assertThat(faults(check())).isEmpty();

        sim.set(CableFault.degraded(uplink(3, 0), LinkSpeed.EDR));
        Finding finding = only(Problem.DEGRADED_LINK, check());
        assertAtCable(finding, uplink(3, 0));
        assertThat(finding.summary()).isEqualTo("Link runs at 4x EDR instead of 4x HDR");
    }

    @Test
    void aLinkLimitedOnPurposeIsFineUnlessTo1x() {
        limit(LinkWidth.X2);
        assertThat(faults(check())).isEmpty();

        limit(LinkWidth.X1);
        assertThat(only(Problem.DEGRADED_LINK, check()).nextStep()).startsWith("Enable 4x");
    }

    private void limit(LinkWidth width) {
        try (Fabric fabric = Fabric.builder().allowWrites().open(sim.port())) {
            fabric.subnet().setWidths(sim.node("leaf0000").lid(), 3, Set.of(width));
            fabric.subnet().reset(sim.node("leaf0000").lid(), 3);
        }
        sim.advance(Duration.ofSeconds(10));
        assertThat(host(2).link().width()).isEqualTo(width);
    }

    @ParameterizedTest
    @ValueSource(strings = {"leaf000", "spine000"})
    void silentSwitchesAreOneFindingEach(String tier) {
        List<List<PortId>> expected = Stream.of(1, 2)
                .map(number -> IntStream.range(0, 4)
                        .mapToObj(other -> tier.equals("leaf000")
                                ? id(uplink(number, other).peer().orElseThrow())
                                : id(uplink(other, number)))
                        .toList())
                .toList();
        sim.set(NodeFault.silent(sim.node(tier + 1)));
        sim.set(NodeFault.silent(sim.node(tier + 2)));

        assertThat(faults(check()))
                .map(finding -> Set.copyOf(ids(finding)))
                .containsExactlyInAnyOrder(Set.copyOf(expected.get(0)), Set.copyOf(expected.get(1)));
    }

    @Test
    void parallelCablesToASilentSwitchAreOneFinding() {
        var builder = SimulatedFabric.builder().addSwitch("near", 8).addSwitch("far", 8);
        builder.addAdapter("here").cable("here", 1, "near", 1);
        builder.cable("near", 7, "far", 7).cable("near", 8, "far", 8);
        for (int port = 1; port <= 6; port++) {
            builder.addAdapter("host" + port).cable("host" + port, 1, "far", port);
        }
        sim = builder.build();
        sim.set(NodeFault.silent(sim.node("far")));

        assertThat(only(Problem.SILENT_NODE, check()).ports()).hasSize(2);
    }

    @Test
    void errorsAreNotBlamedOnTheFormerOwnerOfALid() {
        host(5).setCounter(Counter.SYMBOL_ERRORS, 500);
        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology before = fabric.discover();
            sim.set(SubnetFault.lidsSwapped(host(5), host(9)));
            HealthReport report = new Health(fabric).only("errors").run(() -> before);

            assertThat(report.findings()).extracting(Finding::problem).containsExactly(Problem.NOT_ASKED);
            assertThat(stage("errors", report).coverage()).isEqualTo(Coverage.PARTIAL);
        }
    }

    @Test
    void nodesThatCannotBeAskedByLidHaveNotPassed() {
        try (Fabric fabric = Fabric.open(sim.port())) {
            sim.set(CableFault.stuck(host(0), PortState.INIT));
            assertThat(stage("nodes", new Health(fabric).run()).coverage()).isEqualTo(Coverage.PARTIAL);
        }
    }
}
