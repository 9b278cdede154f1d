package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.detail.PortExtendedSpeedsCounters;
import io.ibmad.pma.detail.PortRcvErrorDetails;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.pma.detail.PortXmitDiscardDetails;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SurveyTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();
    private final Fabric fabric = Fabric.builder().allowWrites().open(sim.port());
    private final Topology topology = fabric.discover();
    private final Survey survey = fabric.survey(topology);
    private final List<Port> hosts =
            topology.ports().stream().filter(Port::isHost).toList();

    @AfterEach
    void close() {
        fabric.close();
    }

    private Port host(int lid) {
        return topology.port(new Lid(lid)).orElseThrow();
    }

    private void drop(ManagementClass... classes) {
        Stream.of(classes).forEach(each -> sim.set(MadFault.lost().in(each)));
    }

    @Test
    void readsAttributesOfEveryClassFromTheRightPort() {
        Port socket = host(5).peer().orElseThrow();
        sim.node(5).port(1).peer().orElseThrow().setCounter(PortXmitDiscardDetails.SW_HOQ_LIFETIME_LIMIT_DISCARDS, 7);

        assertThat(survey.get(PortXmitDiscardDetails.TYPE, List.of(socket))
                        .answered()
                        .get(socket)
                        .swHoqLifetimeLimitDiscards())
                .isEqualTo(7);
        assertThat(survey.get(GeneralInfo.TYPE, hosts).answered()).containsOnlyKeys(hosts);
        survey.get(PortInfo.TYPE, topology.ports())
                .answered()
                .forEach((port, info) -> assertThat(info.isUp()).isEqualTo(port.isUp()));
        assertThat(survey.pKeys(hosts).answered().get(host(5)))
                .isEqualTo(fabric.subnet().pKeys(new Lid(5), 0));
        assertThat(fabric.survey(sim.topology())
                        .pKeys(List.of(sim.topology().port(socket.id()).orElseThrow()))
                        .answered()
                        .values())
                .containsExactly(fabric.subnet().pKeys(socket.lid(), socket.number()));
    }

    @Test
    void theFourAnswersAreKeptApart() {
        sim.set(MadFault.refused(MadStatus.UNSUPPORTED_ATTRIBUTE)
                .at(sim.node(2))
                .in(ManagementClass.PERFORMANCE));
        sim.set(NodeFault.silent(sim.node(3)));
        sim.set(SubnetFault.lidsSwapped(sim.node(4).port(1), sim.node(5).port(1)));

        Readings<PortRcvErrorDetails> details =
                survey.get(PortRcvErrorDetails.TYPE, List.of(host(1), host(2), host(3), host(4)));

        assertThat(details.values()).extracting(Outcome::kind).containsExactly(Outcome.Kind.values());
        assertThat(details.failures()).containsOnlyKeys(host(3), host(4));
        assertThat(survey.counters(List.of(host(2))).get(host(2)).kind())
                .as("a mandatory attribute")
                .isEqualTo(Outcome.Kind.FAILED);
        assertThat(survey.get(SwitchInfo.TYPE, hosts).failures(Outcome.Kind.NOT_APPLICABLE))
                .containsOnlyKeys(hosts);
    }

    @Test
    void onlyOneOfTheTwoLayoutsOfTheExtendedSpeedCountersApplies() {
        for (Port port : hosts) {
            boolean rsFec = fabric.performance().usesRsFec(port.lid(), 1);
            assertThat(survey.get(PortRsFecCounters.TYPE, List.of(port))
                            .get(port)
                            .isSuccess())
                    .isEqualTo(rsFec);
            assertThat(survey.get(PortExtendedSpeedsCounters.TYPE, List.of(port))
                            .get(port)
                            .kind())
                    .isEqualTo(rsFec ? Outcome.Kind.NOT_APPLICABLE : Outcome.Kind.VALUE);
        }
    }

    @Test
    void aMovedLidIsFoundByWhateverWayIsLeft() {
        sim.set(SubnetFault.lidsSwapped(sim.node(4).port(1), sim.node(5).port(1)));
        for (ManagementClass lost :
                List.of(GeneralInfo.CLASS, ManagementClass.SUBNET, ManagementClass.SUBNET_DIRECTED)) {
            drop(lost);
            Readings<PerfCounters> counters = survey.counters();
            assertThat(counters.failures()).as("without %s", lost).containsOnlyKeys(host(4), host(5));
            assertThat(counters.unconfirmed()).isEmpty();
        }
    }

    @Test
    void whereNothingConfirmsALidTheReadingIsKeptAndMarked() {
        drop(ManagementClass.SUBNET, ManagementClass.SUBNET_DIRECTED, ManagementClass.ADMINISTRATION);
        Readings<PerfCounters> counters = survey.counters(hosts);
        assertThat(counters.isComplete()).isTrue();
        assertThat(counters.unconfirmed()).containsAll(hosts.subList(1, hosts.size()));
        assertThat(fabric.subnet().unconfirmedLids(topology, List.of(host(4)))).containsOnlyKeys(host(4));
    }

    @Test
    void aNodeWhoseOldLidIsDeadIsNotBlamed() {
        SimulatedNode dead = sim.node(5);
        sim.set(SubnetFault.lidsSwapped(sim.node(4).port(1), dead.port(1)));
        sim.set(NodeFault.silent(dead));
        assertThat(survey.counters().failures(Outcome.Kind.NOT_ASKED)).containsOnlyKeys(host(4), host(5));
    }

    @Test
    void aNodeBehindADeadSwitchOnItsRouteIsNotBlamed() {
        Port spine = host(1).peer().orElseThrow().node().ports().stream()
                .flatMap(port -> port.peer().stream())
                .filter(port -> port.node().isSwitch())
                .findFirst()
                .orElseThrow()
                .endPort();
        sim.set(NodeFault.switchedOff(sim.node(spine.node().guid())));
        List<Port> nodes = topology.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .toList();

        Readings<PortInfo> infos = survey.get(PortInfo.TYPE, nodes);

        assertThat(infos.failures(Outcome.Kind.FAILED)).containsOnlyKeys(spine);
        assertThat(infos.failures(Outcome.Kind.NOT_ASKED).values())
                .isNotEmpty()
                .allMatch(cause -> cause.problem().contains("the switch before it"));
    }

    @Test
    void ourOwnDeadlineBlamesNobody() {
        sim.nodes().forEach(node -> sim.set(NodeFault.slow(node, Duration.ofMillis(50))));
        Readings<PerfCounters> counters = survey.within(Duration.ofMillis(300)).counters();
        assertThat(counters.answered()).isNotEmpty();
        assertThat(counters.failures(Outcome.Kind.NOT_ASKED)).isNotEmpty().isEqualTo(counters.failures());
    }

    @Test
    void ourOwnPortBlamesNobodyEvenUnderAShortDeadline() {
        sim.set(CableFault.pulled(sim.localPort()));
        for (int call = 0; call < 2; call++) {
            assertThat(survey.within(Duration.ofMillis(500))
                            .counters()
                            .failures()
                            .values())
                    .hasSizeGreaterThan(20)
                    .hasOnlyElementsOfType(PortUnavailableException.class);
        }
    }

    @Test
    void ourOwnPortBlamesNobodyIfItIsBackBeforeTheLastAttemptEnds() {
        PlantedFault pulled = sim.set(CableFault.pulled(sim.localPort()));
        long[] sent = {0};
        sim.set(NodeFault.silent(sim.node(4)));
        sim.log().observe(_ -> {
            if (++sent[0] == 3) {
                pulled.close();
            }
        });
        assertThat(survey.counters(List.of(host(4))).failures().values())
                .singleElement()
                .isInstanceOf(PortUnavailableException.class);
    }

    @Test
    void aResetReachesManyPortsButNoneWhoseLidHasMoved() {
        hosts.forEach(port -> sim.node(port.node().guid()).port(1).setCounter(Counter.SYMBOL_ERRORS, 9));
        sim.set(SubnetFault.lidsSwapped(sim.node(4).port(1), sim.node(5).port(1)));

        Readings<Set<Counter>> reset = survey.reset(List.of(host(2), host(3), host(4)), Set.of(Counter.SYMBOL_ERRORS));

        assertThat(reset.answered()).containsOnlyKeys(host(2), host(3)).containsValue(Set.of(Counter.SYMBOL_ERRORS));
        assertThat(sim.adapters())
                .filteredOn(node -> node.port(1).counter(Counter.SYMBOL_ERRORS) == 0)
                .containsExactly(sim.node(2), sim.node(3));
        try (Fabric readOnly = Fabric.open(sim.port())) {
            assertThatThrownBy(() -> readOnly.survey(topology).reset(PortCounters.TYPE, hosts))
                    .isInstanceOf(ReadOnlyException.class);
        }
    }

    @Test
    void aLidThatNothingConfirmsIsNotReset() {
        SimulatedNode other = sim.node(5);
        other.port(1).setCounter(Counter.SYMBOL_ERRORS, 9);
        sim.set(SubnetFault.lidsSwapped(sim.node(4).port(1), other.port(1)));
        drop(ManagementClass.SUBNET, ManagementClass.SUBNET_DIRECTED, ManagementClass.ADMINISTRATION);
        List<Port> moved = List.of(host(4));

        assertThat(List.of(survey.reset(moved, Set.of(Counter.SYMBOL_ERRORS)), survey.reset(PortCounters.TYPE, moved)))
                .allMatch(reset -> reset.get(host(4)).kind() == Outcome.Kind.NOT_ASKED);
        assertThat(other.port(1).counter(Counter.SYMBOL_ERRORS)).isEqualTo(9);
    }

    @Test
    void aResetReachesTheLivingBehindManyDead() {
        SimulatedFabric large = SimulatedFabric.fatTree(1000);
        try (Fabric writable = Fabric.builder().allowWrites().open(large.port())) {
            Topology found = writable.discover();
            List<Port> all = found.ports().stream().filter(Port::isHost).skip(1).toList();
            all.subList(0, 900)
                    .forEach(port -> large.set(
                            NodeFault.switchedOff(large.node(port.node().guid()))));

            Readings<Set<Counter>> reset = writable.survey(found).reset(all, Set.of(Counter.SYMBOL_ERRORS));

            assertThat(reset.answered()).containsOnlyKeys(all.subList(900, all.size()));
            assertThat(reset.failures(Outcome.Kind.FAILED)).hasSize(900);
        }
    }

    @Test
    void onePortCanBeNamedInEveryWay() {
        sim.node(4).port(1).setCounter(Counter.SYMBOL_ERRORS, 9);
        assertThat(List.of(
                        fabric.perfCounters(host(4)),
                        fabric.perfCounters(LidPort.of(4, 1)),
                        fabric.async(() -> fabric.perfCounters(4, 1)).join()))
                .allMatch(counters -> counters.get(Counter.SYMBOL_ERRORS).equals(new CounterValue.Exact(9)));
        sim.set(SubnetFault.lidsSwapped(sim.node(4).port(1), sim.node(5).port(1)));
        assertThatThrownBy(() -> fabric.perfCounters(host(4)))
                .isInstanceOf(NotFoundException.class)
                .hasStackTraceContaining("onePortCanBeNamedInEveryWay");
    }
}
