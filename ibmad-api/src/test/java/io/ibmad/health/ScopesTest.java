package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ibmad.Fabric;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.internal.routing.UsedLinks;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.CounterFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedHost;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.HostList;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Host;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** 16 hosts with 2 rails: four groups of two leaves, under four spines. */
class ScopesTest extends Checkup {
    @BeforeEach
    void buildRails() {
        sim = SimulatedFabric.builder().railOptimised(16, 2, 8).build();
    }

    private SimulatedPort adapter(int host, int rail) {
        return sim.node("gpu%03d mlx5_%d".formatted(host, rail)).port(1);
    }

    private HealthReport checkHosts(String list) {
        return check(health -> health.hosts(HostList.parse(list)));
    }

    private Set<PortId> usedAmong(SimulatedPort... ends) {
        try (Fabric fabric = Fabric.open(sim.port())) {
            Topology topology = fabric.discover();
            List<Port> ports = Stream.of(ends)
                    .map(end -> topology.port(id(end)).orElseThrow())
                    .toList();
            return UsedLinks.among(fabric, topology, ports).links().stream()
                    .flatMap(link -> Stream.of(link.first().id(), link.second().id()))
                    .collect(Collectors.toSet());
        }
    }

    @Test
    void fixedRoutesGiveJustTheLinksThatPacketsTake() {
        List<SimulatedPort> ends = List.of(adapter(5, 0), adapter(6, 1), adapter(14, 0));
        assertThat(usedAmong(ends.toArray(SimulatedPort[]::new)))
                .containsExactlyInAnyOrderElementsOf(ends.stream()
                        .flatMap(from -> ends.stream()
                                .filter(to -> !to.equals(from))
                                .flatMap(to -> from.pathTo(to.lid()).stream()))
                        .flatMap(exit -> Stream.of(id(exit), id(exit.peer().orElseThrow())))
                        .collect(Collectors.toSet()));
    }

    @Test
    void adaptiveRoutesGiveEveryShortestPath() {
        sim = SimulatedFabric.builder().fatTree(16, 8).build();
        sim.node("leaf0001").setAdaptiveRouting(true);
        Set<PortId> expected = Stream.concat(
                        Stream.of(host(5), host(14)),
                        IntStream.range(0, 4).boxed().flatMap(spine -> Stream.of(uplink(1, spine), uplink(3, spine))))
                .flatMap(end -> Stream.of(id(end), id(end.peer().orElseThrow())))
                .collect(Collectors.toSet());
        assertThat(usedAmong(host(5), host(14))).isEqualTo(expected);
    }

    @Test
    void inADamagedThreeTierTreeTheyAreThoseOfAPlainSearch() {
        Random random = new Random(1);
        sim = SimulatedFabric.builder().fatTree(96, 8).build();
        sim.switches().forEach(node -> node.setAdaptiveRouting(true));
        IntStream.range(0, 6).forEach(_ -> sim.set(CableFault.pulled(uplink(random.nextInt(10), random.nextInt(4)))));
        Topology topology = sim.topology();
        for (int round = 0; round < 10; round++) {
            List<SimulatedPort> ends = random.ints(0, 48)
                    .distinct()
                    .limit(2 + round)
                    .mapToObj(this::host)
                    .toList();
            Set<PortId> expected = new HashSet<>();
            for (SimulatedPort one : ends) {
                Map<Node, Integer> out =
                        hopsFrom(topology.port(id(one)).orElseThrow().node());
                for (SimulatedPort other : ends) {
                    Node end = topology.port(id(other)).orElseThrow().node();
                    Map<Node, Integer> back = hopsFrom(end);
                    topology.ports().stream()
                            .filter(port -> port.peer()
                                    .filter(peer -> out.get(port.node()) + 1 + back.get(peer.node()) == out.get(end))
                                    .isPresent())
                            .forEach(port -> expected.add(port.id()));
                }
            }
            assertThat(usedAmong(ends.toArray(SimulatedPort[]::new))).isEqualTo(expected);
        }
    }

    private static Map<Node, Integer> hopsFrom(Node start) {
        Map<Node, Integer> hops = new HashMap<>(Map.of(start, 0));
        for (Deque<Node> queue = new ArrayDeque<>(List.of(start)); !queue.isEmpty(); queue.remove()) {
            queue.element().ports().stream()
                    .flatMap(port -> port.peer().map(Port::node).stream())
                    .filter(peer -> hops.putIfAbsent(peer, hops.get(queue.element()) + 1) == null)
                    .forEach(queue::add);
        }
        return hops;
    }

    @Test
    void onlyTheFaultsOfTheChosenHostsCount() {
        sim.set(CableFault.degraded(adapter(7, 0), LinkWidth.X1));
        sim.set(CableFault.pulled(adapter(8, 1)));
        adapter(15, 1).setCounter(Counter.SYMBOL_ERRORS, 500);
        HealthReport report = checkHosts("gpu[005-006],gpu013");
        assertThat(report.isHealthy()).as("%s", report).isTrue();
        assertAtCable(only(Problem.DEGRADED_LINK, checkHosts("gpu[005-007]")), adapter(7, 0));
        assertAtCable(only(Problem.ERROR_COUNTERS, checkHosts("GPU015")), adapter(15, 1));
        only(Problem.MISSING_ADAPTERS, checkHosts("gpu008"));
        assertThat(stage("errors", checkHosts("gpu005")).summary()).isEqualTo("4 ports");
    }

    @Test
    void aHostThatIsNotThereIsNeverHealthy() {
        HealthReport report = check(health -> health.only("links").hosts(HostList.parse("gpu[015-018]")));
        assertThat(only(Problem.HOST_DOWN, report).summary()).isEqualTo("Hosts gpu[017-018] are not in the fabric");
    }

    @Test
    void hostsBehindDeadSwitchesAreUnseenAndNotDown() {
        IntStream.range(4, 8).forEach(leaf -> sim.set(NodeFault.silent(sim.node("leaf000" + leaf))));
        HealthReport report = checkHosts("gpu[004-010]");
        assertThat(report.findings(Problem.HOST_DOWN)).isEmpty();
        assertThat(stage("hosts", report).summary()).contains("gpu[009-010] may be in the part that was not seen");
        assertThat(report.isComplete()).isFalse();
    }

    @Test
    void samplesRankTheLinksByErrorsAndThenByCongestion() {
        sim.set(CounterFault.congested(adapter(5, 0), 1e3));
        sim.set(CounterFault.congested(adapter(6, 0), 1e6));
        sim.set(CounterFault.growing(adapter(6, 1), Counter.SYMBOL_ERRORS, 2));
        sim.set(CounterFault.growing(adapter(7, 1), Counter.SYMBOL_ERRORS, 50));
        HealthReport report =
                check(health -> health.hosts(List.of("gpu005", "gpu006")).samples(2, Duration.ofSeconds(10)));
        assertThat(ids(report.findings(Problem.LINK_RANKING).getFirst()))
                .isEqualTo(Stream.of(adapter(6, 1), adapter(6, 0), adapter(5, 0))
                        .map(end -> id(end.peer().orElseThrow()))
                        .toList());
    }

    @Test
    void aChosenHostThatDiesInMidRunIsFound() {
        sim.clock()
                .after(
                        Duration.ofSeconds(5),
                        () -> Stream.of(6, 7).forEach(host -> {
                            sim.set(CableFault.pulled(adapter(host, 0)));
                            sim.set(CableFault.pulled(adapter(host, 1)));
                        }));
        HealthReport report =
                check(health -> health.hosts(List.of("gpu005", "gpu006")).samples(3, Duration.ofSeconds(10)));
        assertThat(only(Problem.HOST_DOWN, report).summary()).isEqualTo("Host gpu006 is down");
    }

    private SimulatedHost.Builder machine() {
        return SimulatedHost.builder()
                .infiniBand("mlx5_0", adapter(6, 0).node())
                .infiniBand("mlx5_1", adapter(6, 1).node())
                .roce("mlx5_2");
    }

    private static List<Problem> problems(LocalReport report, String port) {
        return faults(report.ports().get(port)).stream().map(Finding::problem).toList();
    }

    @Test
    void aLocalCheckGoesNoFurtherThanTheFirstCable() {
        sim.switches().stream()
                .filter(node -> node.description().startsWith("spine"))
                .forEach(node -> sim.set(NodeFault.silent(node)));
        sim.set(CableFault.degraded(adapter(5, 0), LinkWidth.X1));
        LocalReport report = new LocalHealth(machine().build()).run();
        assertThat(report.ports().keySet()).containsExactly("mlx5_0 port 1", "mlx5_1 port 1");
        assertThat(report.isHealthy()).as("%s", report).isTrue();
        assertThat(sim.log().timeouts()).isZero();
        assertThat(sim.log().count()).isLessThan(2 * 30);
    }

    @Test
    void aLocalCheckSeesBothEndsOfEachCable() {
        sim.set(CableFault.degraded(adapter(6, 0), LinkWidth.X1));
        adapter(6, 1).peer().orElseThrow().setCounter(Counter.SYMBOL_ERRORS, 500);
        LocalReport report = new LocalHealth(machine().build()).run();
        assertThat(problems(report, "mlx5_0 port 1")).containsExactly(Problem.DEGRADED_LINK);
        assertThat(problems(report, "mlx5_1 port 1")).containsExactly(Problem.ERROR_COUNTERS);
    }

    @Test
    void aPortThatIsDownOrAnAdapterThatIsGoneIsAFault() {
        sim.set(CableFault.pulled(adapter(6, 1)));
        Host host = machine().build();
        assertThat(problems(new LocalHealth(host).run(), "mlx5_1 port 1")).containsExactly(Problem.LOCAL_PORT_DOWN);
        assertThat(new LocalHealth(host).adapters(List.of("mlx5_0")).run().isHealthy())
                .isTrue();
        assertThat(problems(
                        new LocalHealth(host)
                                .adapters(List.of("mlx5_0", "mlx5_7"))
                                .run(),
                        "mlx5_7"))
                .containsExactly(Problem.LOCAL_PORT_DOWN);
        assertThat(new LocalHealth(SimulatedHost.builder().roce("mlx5_0").build())
                        .run()
                        .hasFaults())
                .isTrue();
    }

    @Test
    void whatCannotBeUsedIsUncheckedAndHidesNoOther() {
        LocalReport report =
                new LocalHealth(machine().denied("mlx5_0").broken("mlx5_9").build()).run();
        assertThat(report.hasFaults()).isFalse();
        assertThat(report.ports().values()).extracting(HealthReport::isComplete).containsExactly(false, true, false);
    }

    @Test
    void aLeafThatHangsInMidRunIsFoundWithoutDiscovery() {
        sim.clock()
                .after(
                        Duration.ofSeconds(5),
                        () -> sim.set(NodeFault.silent(
                                adapter(6, 1).peer().orElseThrow().node())));
        LocalReport report = new LocalHealth(machine().build())
                .options(health -> health.samples(2, Duration.ofSeconds(10)))
                .run();
        assertThat(problems(report, "mlx5_0 port 1")).isEmpty();
        assertThat(problems(report, "mlx5_1 port 1")).containsExactly(Problem.SILENT_NODE);
        assertThat(sim.log().mads())
                .allMatch(mad -> mad.route().map(route -> route.hopCount() < 2).orElse(true));
    }

    @Test
    void aMultiPlaneAdapterIsCheckedOnce() {
        Host host = SimulatedHost.builder()
                .multiPlane("mlx5_0", "smi0", adapter(6, 0).node())
                .build();
        LocalReport report = new LocalHealth(host).adapters(List.of("mlx5_0")).run();
        assertThat(report.ports().keySet()).containsExactly("smi0 port 1");
        assertThat(report.isHealthy()).as("%s", report).isTrue();
    }

    @Test
    void aLocalCheckRefusesWhatNeedsTheFabric() {
        assertThatIllegalArgumentException()
                .isThrownBy(new LocalHealth(machine().build()).options(Health::routes)::run);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void otherHostsThatHangDoNotConcernAJob(boolean adaptive) {
        sim.switches().forEach(node -> node.setAdaptiveRouting(adaptive));
        Stream.of(adapter(7, 0), adapter(7, 1), adapter(10, 1), adapter(11, 1))
                .forEach(port -> sim.set(NodeFault.silent(port.node())));
        sim.set(CableFault.stuck(adapter(7, 0), PortState.INIT));
        sim.subnetManager().sweep();
        HealthReport report = checkHosts("gpu[005-006],gpu013");
        assertThat(report.isHealthy()).as("%s", report).isTrue();
        assertThat(checkHosts("gpu005").isHealthy()).isTrue();
    }

    @Test
    void aSilentAdapterThatMayBeTheJobsLeavesItIncomplete() {
        sim.set(NodeFault.silent(adapter(6, 1).node()));
        assertThat(checkHosts("gpu006").isComplete()).isFalse();
        assertThat(checkHosts("gpu[005-006]").findings(Problem.SILENT_NODE)).hasSize(1);
    }

    @Test
    void soDoesARailWhoseAdaptersAreAllSilent() {
        IntStream.rangeClosed(1, 16)
                .forEach(host -> sim.set(NodeFault.silent(adapter(host, 1).node())));
        assertThat(checkHosts("gpu[005-006]").isComplete()).isFalse();
    }

    @Test
    void soDoesASilentSpine() {
        sim.set(NodeFault.silent(uplink(2, 0).peer().orElseThrow().node()));
        assertThat(checkHosts("gpu005,gpu013").isComplete()).isFalse();
    }

    @Test
    void aMasterOnAnotherHostThatHangsIsNotTakenForNone() {
        sim.set(NodeFault.silent(sim.subnetManager().port().orElseThrow().node()));
        try (Fabric fabric = Fabric.open(adapter(5, 0).open())) {
            HealthReport report =
                    new Health(fabric).only("managers").hosts(List.of("gpu005")).run();
            assertThat(report.findings()).extracting(Finding::problem).containsExactly(Problem.UNANSWERED);
            assertThat(stage("hosts", report).isComplete()).isTrue();
            assertThat(stage("managers", report).isComplete()).isFalse();
        }
    }

    @Test
    void anAdapterOfTheJobThatHasLostItsNameIsCheckedToo() {
        SimulatedPort nameless = adapter(6, 1);
        nameless.node().setDescription("MT4123 ConnectX6 Mellanox Technologies");
        sim.set(CableFault.degraded(nameless, LinkWidth.X1));
        assertAtCable(only(Problem.DEGRADED_LINK, checkHosts("gpu006")), nameless);
        assertThat(checkHosts("gpu005").isHealthy()).isTrue();
    }
}
