package io.ibmad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.Outcome;
import io.ibmad.file.TextFile;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.mad.Method;
import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import io.ibmad.pma.PerfCounters;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SentMad;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulationBuilder;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Gap;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryTest {
    private static final Duration TIMEOUT_BUDGET = Duration.ofSeconds(3);

    private static Topology discover(SimulatedFabric sim) {
        try (Fabric fabric = Fabric.open(sim.port())) {
            return fabric.discover();
        }
    }

    private static void assertWhole(Topology found, SimulatedFabric sim) {
        assertThat(found.gaps()).isEmpty();
        assertThat(TopologyText.standard(found)).isEqualTo(TopologyText.standard(sim.topology()));
    }

    private static long count(SimulatedFabric sim, int attributeId) {
        return sim.log().mads().stream()
                .filter(mad -> mad.attributeId() == attributeId)
                .count();
    }

    private static SimulationBuilder oddities() {
        return SimulatedFabric.builder()
                .addAdapter("here", 2)
                .addSwitch("left", 8)
                .addSwitch("right", 254)
                .addAdapter("dual", 2)
                .addRouter("router", 2)
                .cable("here", 1, "left", 1)
                .cable("here", 2, "right", 254)
                .cable("left", 2, "right", 1)
                .cable("left", 3, "right", 2)
                .cable("left", 7, "left", 8)
                .cable("dual", 1, "left", 4)
                .cable("dual", 2, "right", 4)
                .cable("router", 2, "right", 5);
    }

    @Test
    void findsRoutersMultiPortAdaptersParallelLinksAndLoops() {
        SimulatedFabric sim = oddities().lmc(2).build();
        Topology topology = discover(sim);

        assertWhole(topology, sim);
        assertThat(topology).hasToString("2 switches, 2 adapters, 1 routers, 8 links");
        Lid lid = sim.node("dual").port(2).lid();
        Port second = topology.port(new Lid(lid.value() + 3)).orElseThrow();
        assertThat(second.id()).isEqualTo(new PortId(sim.node("dual").guid(), 2));
        assertThat(second.route().orElseThrow().hopCount()).isEqualTo(3);
        Node left = topology.nodesNamed("left").getFirst();
        assertThat(left.route()).contains(DirectedRoute.of(1));
        assertThat(left.switchInfo()).isPresent();
        assertThat(left.port(5).linkStatus().orElseThrow().state()).isEqualTo(PortState.DOWN);
        assertThat(left.port(5).width()).isEmpty();
        assertThat(sim.log().count(Method.GET)).isEqualTo(sim.log().count());
    }

    @Test
    void walksFromASwitchWithoutASubnetManager() {
        SimulatedFabric sim =
                oddities().localPort("right", 0).withoutSubnetManager().build();

        assertWhole(discover(sim), sim);
    }

    @Test
    void adaptersForwardNothing() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .addAdapter("here")
                .addAdapter("there", 2)
                .addSwitch("beyond", 4)
                .cable("here", 1, "there", 1)
                .cable("there", 2, "beyond", 1)
                .build();

        assertThat(discover(sim)).hasToString("0 switches, 2 adapters, 0 routers, 1 links");
    }

    @Test
    void aLocalPortThatIsDownGivesTheLocalNode() {
        SimulatedFabric sim = SimulatedFabric.fatTree(4);
        sim.set(CableFault.pulled(sim.localPort()));

        assertThat(discover(sim)).hasToString("0 switches, 1 adapters, 0 routers, 0 links");
    }

    @Test
    void asksEachThingOnceWithTheWindowFull() {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(200, 12).build();
        Topology topology = discover(sim);

        assertWhole(topology, sim);
        int switches = topology.switches().size();
        int links = topology.links().size();
        long probes = count(sim, NodeInfo.TYPE.id());
        assertThat(probes).isBetween(links + 1L, links + 2L * switches + links / 20);
        assertThat(count(sim, PortInfo.TYPE.id())).isEqualTo(topology.ports().size() + switches);
        assertThat(sim.log().count() - probes)
                .isEqualTo(topology.ports().size()
                        + 2L * switches
                        + topology.nodes().size());
        assertThat(sim.log().mostSmpsInFlight()).isEqualTo(16);
    }

    @Test
    void onePortThatIsNeverAnsweredHidesNoOther() {
        SimulatedFabric sim = oddities().build();
        sim.set(MadFault.lost()
                .at(sim.node("right"))
                .matching(mad -> mad.header().attributeModifier() == 3));
        Topology topology = discover(sim);

        assertThat(topology.links()).hasSize(8);
        assertThat(topology.gaps())
                .extracting(Gap::port)
                .containsExactly(new PortId(sim.node("right").guid(), 3));
    }

    @Test
    void anInterruptStopsTheWalkAndItsSending() {
        SimulatedFabric sim = SimulatedFabric.fatTree(200);
        sim.clock().hold();
        try (Fabric fabric = Fabric.open(sim.port())) {
            assertThatExceptionOfType(CallInterruptedException.class)
                    .isThrownBy(
                            () -> fabric.discover(_ -> Thread.currentThread().interrupt()));
            assertThat(Thread.interrupted()).isTrue();
            sim.clock().release();
            fabric.perfCounters(2, 1);

            assertThat(sim.log().mads())
                    .filteredOn(mad -> mad.route().isPresent())
                    .hasSize(1);
            assertWhole(fabric.discoverAsync().join(), sim);
        }
    }

    @Test
    void aNodeReachedByManyRoutesGetsTwoRequestsAtATime() {
        SimulationBuilder builder =
                SimulatedFabric.builder().addAdapter("here").addSwitch("hub", 8).addAdapter("quad", 4);
        builder.cable("here", 1, "hub", 8);
        for (int port = 1; port <= 4; port++) {
            builder.cable("quad", port, "hub", port);
        }
        SimulatedFabric sim = builder.build();
        Duration delay = Duration.ofMillis(10);
        sim.set(MadFault.late(delay).at(sim.node("quad")).matching(mad -> mad.attributeId() != NodeInfo.TYPE.id()));

        assertWhole(discover(sim), sim);
        List<Duration> times = sim.log().mads().stream()
                .filter(mad -> mad.attributeId() != NodeInfo.TYPE.id()
                        && mad.route().orElseThrow().hopCount() == 2)
                .map(SentMad::time)
                .toList();
        assertThat(times).hasSize(8);
        for (int i = 2; i < times.size(); i++) {
            assertThat(times.get(i).minus(times.get(i - 2))).isGreaterThanOrEqualTo(delay);
        }
        assertThat(sim.node("hub").deepestQueue()).isEqualTo(2);
    }

    @Test
    void lossChangesNothing() {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(100, 8).build();
        sim.set(MadFault.lost().withProbability(0.05));
        sim.set(MadFault.reordered(Duration.ofMillis(1)));
        try (Fabric fabric =
                Fabric.builder().timeout(Duration.ofMillis(50)).attempts(8).open(sim.port())) {
            assertWhole(fabric.discover(), sim);
        }
    }

    @Test
    void silentNodesCostTwoTimeoutBudgetsInAll() {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(200, 20).build();
        List<SimulatedNode> silent = sim.adapters().subList(100, 150);
        silent.forEach(node -> sim.set(NodeFault.silent(node)));
        sim.set(NodeFault.silent(sim.switches().getLast()));
        long start = sim.port().clock().nanos();

        Topology topology = discover(sim);

        assertThat(Duration.ofNanos(sim.port().clock().nanos() - start))
                .isBetween(TIMEOUT_BUDGET, TIMEOUT_BUDGET.multipliedBy(2));
        assertThat(Difference.between(sim.topology(), topology))
                .hasSize(51)
                .hasOnlyElementsOfType(Difference.NodeSilent.class);
        assertThat(topology.gaps()).hasSize(70).allSatisfy(gap -> {
            Port port = topology.port(gap.port()).orElseThrow();
            assertThat(port.isPeerUnknown()).isTrue();
            assertThat(((Gap.UnknownPeer) gap).route())
                    .isEqualTo(port.route().orElseThrow().then(port.number()));
            assertThat(((Gap.UnknownPeer) gap).cause()).isInstanceOf(MadTimeoutException.class);
        });
    }

    @Test
    void aSwitchThatFallsSilentIsOneGap() {
        SimulatedFabric sim = oddities().build();
        sim.set(MadFault.lost().at(sim.node("right")).matching(mad -> mad.attributeId() != NodeInfo.TYPE.id()));
        long start = sim.port().clock().nanos();

        Topology topology = discover(sim);

        assertThat(Duration.ofNanos(sim.port().clock().nanos() - start))
                .isLessThanOrEqualTo(TIMEOUT_BUDGET.multipliedBy(2));
        assertThat(topology.gaps()).singleElement().isInstanceOf(Gap.Unanswered.class);
        assertThat(Difference.between(sim.topology(), topology))
                .extracting(difference -> difference.getClass().getSimpleName())
                .containsExactly("NodeSilent", "CableSilent", "CableSilent");
    }

    @Test
    void aSilentLocalNodeFailsTheCall() {
        SimulatedFabric sim = oddities().build();
        sim.set(NodeFault.silent(sim.node("here")));

        assertThatExceptionOfType(MadTimeoutException.class).isThrownBy(() -> discover(sim));
    }

    @Test
    void theDeadlineGivesWhatWasFound() {
        SimulatedFabric sim = SimulatedFabric.fatTree(200);
        try (Fabric fabric = Fabric.builder().deadline(Duration.ofMillis(3)).open(sim.port())) {
            Topology topology = fabric.discover();

            assertThat(topology.nodes()).hasSizeBetween(2, 200);
            assertThat(topology.gaps())
                    .isNotEmpty()
                    .allMatch(gap -> gap.toString().contains("deadline"));
        }
    }

    @Test
    void anImpossibleArrivalPortIsAGap() {
        SimulatedFabric sim = oddities().build();
        sim.set(MadFault.rewritten(NodeInfo.TYPE, reply -> reply.set(NodeInfo.LOCAL_PORT_NUM, 3))
                .at(sim.node("router")));

        assertThat(discover(sim).gaps())
                .singleElement()
                .matches(gap -> ((Gap.UnknownPeer) gap).cause() instanceof MalformedMadException);
    }

    @Test
    void stopsAtTheLongestRoute() {
        SimulationBuilder builder =
                SimulatedFabric.builder().withoutSubnetManager().addAdapter("0", 2);
        for (int i = 1; i <= 70; i++) {
            builder.addSwitch("" + i, 2).cable("" + (i - 1), 1, "" + i, 2);
        }
        Topology topology = discover(builder.build());

        assertThat(topology.switches()).hasSize(63);
        assertThat(topology.gaps()).singleElement().asString().contains("at most 63 hops");
    }

    @Test
    void twinAdaptersAreReported() {
        SimulatedFabric sim = SimulatedFabric.fatTree(8);
        sim.set(NodeFault.duplicateGuid(sim.node(5), sim.node(3)));
        Topology topology = discover(sim);

        assertThat(topology.adapters()).hasSize(7);
        assertThat(topology.gaps()).singleElement().isInstanceOfSatisfying(Gap.DuplicateGuid.class, gap -> {
            assertThat(gap.guid()).isEqualTo(sim.node(3).guid());
            assertThat(gap.port().number())
                    .isEqualTo(sim.node(5).port(1).peer().orElseThrow().number());
        });
    }

    @Test
    void twinAdaptersOnDifferentPortNumbersAreNotOneAdapter() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .addAdapter("here")
                .addSwitch("leaf", 4)
                .addAdapter("real", 2)
                .addAdapter("twin", 2)
                .cable("here", 1, "leaf", 1)
                .cable("real", 1, "leaf", 2)
                .cable("twin", 2, "leaf", 3)
                .build();
        makeTwins(sim);
        Topology topology = discover(sim);

        Guid guid = sim.node("real").guid();
        assertThat(topology.gaps())
                .containsExactly(
                        new Gap.DuplicateGuid(new PortId(sim.node("leaf").guid(), 3), guid, new PortId(guid, 1)));
        assertThat(topology.node(guid).orElseThrow().port(2).isUp()).isFalse();
    }

    @Test
    void aTwinSwitchInsideARowOfCablesShowsByItsLinkState() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .addAdapter("here")
                .addSwitch("root", 5)
                .addSwitch("real", 40)
                .addSwitch("twin", 40)
                .addAdapter("host")
                .cable("here", 1, "root", 1)
                .cable("root", 2, "real", 30)
                .cable("root", 3, "twin", 31)
                .cable("root", 4, "real", 32)
                .cable("real", 31, "host", 1)
                .build();
        makeTwins(sim);
        sim.set(CableFault.stuck(sim.node("root").port(3), PortState.INIT));
        Topology topology = discover(sim);

        assertThat(topology.nodesNamed("host")).hasSize(1);
        assertThat(topology.gaps()).singleElement().isInstanceOf(Gap.DuplicateGuid.class);
    }

    /** Makes "twin" agree with "real" in all of NodeInfo. */
    private static void makeTwins(SimulatedFabric sim) {
        sim.set(NodeFault.duplicateGuid(sim.node("twin"), sim.node("real")));
        sim.set(MadFault.rewritten(NodeInfo.TYPE, reply -> reply.set(NodeInfo.SYSTEM_IMAGE_GUID, 1)));
    }

    /** At that number the real switch has its uplink, a host, or nothing. */
    @ParameterizedTest
    @ValueSource(ints = {1, 6, 7})
    void aTwinSwitchIsNeverMerged(int twinPort) {
        SimulatedFabric sim = SimulatedFabric.builder()
                .addAdapter("here")
                .addSwitch("root", 4)
                .addSwitch("real", 8)
                .addSwitch("twin", 8)
                .addAdapter("host")
                .cable("here", 1, "root", 1)
                .cable("root", 2, "real", 1)
                .cable("root", 3, "twin", twinPort)
                .cable("real", 6, "host", 1)
                .build();
        makeTwins(sim);
        Topology topology = discover(sim);

        assertThat(topology).hasToString("2 switches, 2 adapters, 0 routers, 3 links, 1 gaps");
        assertThat(topology.gaps().getFirst()).isInstanceOf(Gap.DuplicateGuid.class);
        assertThat(topology.gaps().getFirst().port())
                .isEqualTo(new PortId(sim.node("root").guid(), 3));
    }

    @Test
    void aLongWayRoundThatArrivesFirstHidesNoNode() {
        SimulatedFabric sim = SimulatedFabric.builder()
                .torus(1, 120)
                .latency(Duration.ofMillis(1))
                .build();
        sim.switches().subList(0, 50).forEach(node -> sim.set(NodeFault.slow(node, Duration.ofMillis(20))));
        Topology topology = discover(sim);
        assertThat(topology.gaps()).isEmpty();
        assertThat(Difference.between(sim.topology(), topology)).isEmpty();
    }

    @Test
    void aLinkThatComesUpDuringTheWalkIsNoTwin() {
        SimulatedFabric sim = oddities().build();
        sim.set(MadFault.rewritten(PortInfo.TYPE, reply -> reply.set(PortInfo.PHYSICAL_STATE, 2))
                .at(sim.node("right"))
                .matching(mad -> mad.header().attributeModifier() == 2)
                .times(1));

        assertWhole(discover(sim), sim);
    }

    @Test
    void tellsFdr10FromQdrAndSurvivesADeviceThatIgnoresTheQuestion() {
        SimulatedFabric sim = oddities().build();
        sim.nodes().forEach(node -> node.setProfile(DeviceProfile.FDR10));
        sim.set(CableFault.degraded(sim.node("left").port(2), LinkWidth.X1));
        Topology topology = discover(sim);

        assertWhole(topology, sim);
        assertThat(topology.links()).allMatch(link -> link.speed().orElseThrow().equals(LinkSpeed.FDR10));

        sim.set(MadFault.lost().matching(mad -> mad.attributeId() == MellanoxExtendedPortInfo.TYPE.id()));
        sim.log().clear();
        assertThat(discover(sim).links())
                .hasSize(8)
                .allMatch(link -> link.speed().isEmpty());
        assertThat(count(sim, MellanoxExtendedPortInfo.TYPE.id()))
                .isEqualTo(3L * sim.nodes().size());
    }

    @Test
    void anObserverRunsOnTheCallersThreadAndCanStopTheWalk() {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(8).realTime().build();
        sim.set(NodeFault.silent(sim.node(8)));
        Thread caller = Thread.currentThread();
        AtomicInteger found = new AtomicInteger();
        try (Fabric fabric = Fabric.builder().timeout(Duration.ofMinutes(1)).open(sim.port())) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> fabric.discover(progress -> {
                        assertThat(Thread.currentThread()).isSameAs(caller);
                        found.set(progress.nodes());
                        if (progress.nodes() == sim.nodes().size() - 1) {
                            throw new IllegalStateException("enough");
                        }
                    }));
            assertThat(found).hasValue(sim.nodes().size() - 1);
            assertThat(fabric.perfCounters(2, 1)).isNotNull();
        }
    }

    @Test
    void sweepsBothEndsOfEveryCableAndRefusesASharedLid() {
        SimulatedFabric sim = oddities().build();
        sim.node("right").port(254).setCounter(Counter.SYMBOL_ERRORS, 9);
        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology topology = fabric.discover();
            Map<Port, Outcome<PerfCounters>> counters = fabric.perfCounters(topology);

            assertThat(counters).hasSize(16);
            assertThat(counters.values()).hasOnlyElementsOfType(Outcome.Success.class);
            Port last = topology.nodesNamed("right").getFirst().port(254);
            assertThat(counters.get(last).orElseThrow().get(Counter.SYMBOL_ERRORS))
                    .isEqualTo(new CounterValue.Exact(9));

            var clash = topology.toBuilder();
            clash.node(sim.node("router").guid()).port(2).lid(sim.node("dual").lid(), 0);
            // The LID answers as one of its two claimants, so only the other's reading is dropped.
            assertThat(fabric.perfCounters(clash.build())
                            .failures(Outcome.Kind.NOT_ASKED)
                            .keySet())
                    .extracting(port -> port.node().name())
                    .containsExactly("router");
        }
    }

    @Test
    void anOldTopologyNeverGetsOnePortTheCountersOfAnother() {
        SimulatedFabric sim = SimulatedFabric.fatTree(8);
        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology discovered = fabric.discover();
            Topology report = TopologyFile.read(TextFile.of("report", TopologyText.portsReport(discovered)));
            sim.set(SubnetFault.lidsSwapped(sim.node(3).port(1), sim.node(4).port(1)));

            for (Topology old : List.of(discovered, report)) {
                assertThat(fabric.perfCounters(old).entrySet())
                        .filteredOn(port -> port.getValue() instanceof Outcome.Failure)
                        .allMatch(port -> port.getValue().toString().contains("now leads to"))
                        .extracting(port -> port.getKey().lid().value())
                        .containsExactlyInAnyOrder(3, 4);
            }
        }
    }
}
