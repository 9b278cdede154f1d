package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.PerfCounters;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.MadTransport;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WithoutSmpsTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(12, 4).build();
    private final Fabric fabric = Fabric.open(sim.port());
    private final Topology walked = fabric.discover();

    @AfterEach
    void close() {
        fabric.close();
    }

    private static boolean isSmp(SentMad mad) {
        return mad.managementClass().isSubnetManagement();
    }

    private void dropSmpsOnTheWire() {
        sim.nodes().stream()
                .filter(node -> !node.equals(sim.localPort().node()))
                .forEach(node -> sim.set(MadFault.lost().at(node).matching(WithoutSmpsTest::isSmp)));
    }

    @Test
    void theRecordsGiveWhatAWalkGives() {
        dropSmpsOnTheWire();

        Topology recorded = fabric.discover();

        assertThat(walked.withoutSmps()).isEmpty();
        assertThat(recorded.withoutSmps().orElseThrow()).hasMessageContaining("This host may block SMPs");
        assertThat(recorded.gaps()).isEmpty();
        assertThat(describe(recorded)).isEqualTo(describe(walked));
        assertThat(recorded.origin().map(Port::id)).isEqualTo(walked.origin().map(Port::id));
    }

    private static List<?> describe(Topology topology) {
        return topology.ports().stream()
                .map(port -> List.of(
                        port.id(),
                        port.node().name(),
                        port.guid(),
                        port.lids(),
                        port.peer().map(Port::id),
                        port.linkStatus()))
                .toList();
    }

    @Test
    void anMKeyThatWeLackIsNoObstacle() {
        sim.nodes().forEach(node -> sim.set(NodeFault.mKeyProtected(node, 0x1234, 2)));

        Topology recorded = fabric.discover();

        assertThat(recorded.withoutSmps().orElseThrow()).hasMessageContaining("M_Key");
        assertThat(describe(recorded)).isEqualTo(describe(walked));
    }

    @Test
    void aSurveyOfTheRecordsSendsNoSmpAndBlamesNoNode() {
        dropSmpsOnTheWire();
        Topology recorded = fabric.discover();
        sim.advance(Duration.ofSeconds(5));
        sim.log().clear();

        Readings<PerfCounters> counters = fabric.perfCounters(recorded);

        assertThat(counters.answered()).hasSize(2 * walked.links().size());
        assertThat(counters.unconfirmed()).isEmpty();
        assertThat(fabric.survey(recorded).pKeys(recorded.ports()).values())
                .extracting(Outcome::kind)
                .containsOnly(Outcome.Kind.NOT_ASKED);
        assertThat(sim.log().mads()).isNotEmpty().noneMatch(WithoutSmpsTest::isSmp);
    }

    @Test
    void theDeadAreFoundAndTheLivingRead() {
        dropSmpsOnTheWire();
        Topology recorded = fabric.discover();
        List<SimulatedNode> dead = sim.adapters().subList(3, 12);
        dead.forEach(node -> sim.set(NodeFault.silent(node)));

        fabric.perfCounters(recorded)
                .forEach((port, outcome) -> assertThat(outcome.kind())
                        .isEqualTo(
                                dead.contains(sim.node(port.node().guid()))
                                        ? Outcome.Kind.FAILED
                                        : Outcome.Kind.VALUE));
    }

    @Test
    void aHungFirstSwitchIsNotTakenForAFirewall() {
        sim.set(NodeFault.silent(sim.localPort().peer().orElseThrow().node()));

        Topology seen = fabric.discover();

        assertThat(seen.withoutSmps()).isEmpty();
        assertThat(seen.gaps()).singleElement().isInstanceOf(Gap.UnknownPeer.class);
    }

    @Test
    void aSilentAdministratorIsNamedBesideTheBlock() {
        sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));
        try (Fabric virtualFunction = Fabric.open(refusingSmps(sim.port()))) {
            assertThatThrownBy(virtualFunction::discover)
                    .isInstanceOf(PortUnavailableException.class)
                    .hasMessageContainingAll("SMPs", "subnet administrator", "saved topology");
            assertThat(virtualFunction.perfCounters(walked).answered())
                    .hasSize(2 * walked.links().size());
        }
    }

    @Test
    void aVirtualFunctionDiscoversFromTheRecords() {
        try (Fabric virtualFunction = Fabric.open(refusingSmps(sim.port()))) {
            assertThat(describe(virtualFunction.discover())).isEqualTo(describe(walked));
        }
    }

    private static MadTransport refusingSmps(MadTransport port) {
        InvocationHandler handler = (_, method, arguments) -> {
            if (method.getName().equals("send")
                    && (((byte[]) arguments[0])[1] & 0x7f) == ManagementClass.SUBNET.code()) {
                throw new PortUnavailableException(
                        PortUnavailableException.Reason.SMPS_BLOCKED, "send SMPs from", "it", "it is virtual", "");
            }
            return method.invoke(port, arguments);
        };
        return (MadTransport) Proxy.newProxyInstance(
                MadTransport.class.getClassLoader(), new Class<?>[] {MadTransport.class}, handler);
    }

    @Test
    void aCablePulledBetweenTwoTablesLeavesGaps() {
        dropSmpsOnTheWire();
        sim.set(MadFault.late(Duration.ofSeconds(2)).matching(mad -> {
            boolean links = mad.method().equals(Method.GET_TABLE) && mad.attributeId() == SwitchInfoRecord.TYPE.id();
            if (links) {
                sim.set(CableFault.pulled(sim.adapters().getLast().port(1)));
            }
            return links;
        }));

        Topology recorded = fabric.discover();

        assertThat(recorded.links()).hasSize(walked.links().size() - 1);
        assertThat(recorded.gaps()).hasSize(2);
    }

    @Test
    void manyLidsAreConfirmedByOneTable() {
        SimulatedFabric large = SimulatedFabric.fatTree(200);
        try (Fabric virtualFunction = Fabric.open(refusingSmps(large.port()))) {
            Topology recorded = virtualFunction.discover();
            SimulatedPort one = large.adapters().get(150).port(1);
            SimulatedPort other = large.adapters().get(199).port(1);
            large.set(SubnetFault.lidsSwapped(one, other));
            large.log().clear();

            Readings<PerfCounters> counters = virtualFunction.perfCounters(recorded);

            assertThat(counters.unconfirmed()).isEmpty();
            assertThat(counters.failures().keySet())
                    .extracting(port -> port.node().guid())
                    .containsExactlyInAnyOrder(one.node().guid(), other.node().guid());
            assertThat(large.log().mads())
                    .filteredOn(mad -> mad.managementClass().equals(ManagementClass.ADMINISTRATION))
                    .hasSizeLessThan(20);
        }
    }
}
