package io.ibmad.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.file.TextFile;
import io.ibmad.forwarding.ForwardingTables;
import io.ibmad.forwarding.UnicastTable;
import io.ibmad.testkit.device.DeviceProfile;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SimulationBuilderTest {
    static Stream<Arguments> shapes() {
        return Stream.of(
                Arguments.argumentSet("two levels", SimulatedFabric.builder().fatTree(30, 8), 30 + 8 + 4, 30 + 32, 4),
                Arguments.argumentSet("three levels", SimulatedFabric.builder().fatTree(128, 8), 128 + 80, 3 * 128, 6),
                Arguments.argumentSet(
                        "rails", SimulatedFabric.builder().railOptimised(8, 2, 8), 16 + 4 + 4, 16 + 16, 4),
                Arguments.argumentSet("ring", SimulatedFabric.builder().torus(1, 9), 18, 18, 6),
                Arguments.argumentSet("torus", SimulatedFabric.builder().torus(1, 4, 5, 6), 240, 480, 9),
                Arguments.argumentSet("dragonfly", SimulatedFabric.builder().dragonfly(9, 4, 2), 108, 72 + 54 + 36, 5));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void everyShapeIsRoutedByShortestPaths(SimulationBuilder builder, int nodes, int links, int longestPath) {
        SimulatedFabric sim = builder.build();
        Wire wire = new Wire(sim);

        assertThat(sim.topology().nodes()).hasSize(nodes);
        assertThat(sim.topology().links()).hasSize(links);
        for (SimulatedNode node : sim.nodes()) {
            assertThat(wire.smp(node.lid().value(), 0x11, 0).getLong(64 + 12))
                    .isEqualTo(node.guid().value());
        }
        assertThat(sim.adapters().stream()
                        .mapToInt(host -> sim.localPort().pathTo(host.lid()).size())
                        .max())
                .hasValue(longestPath);
    }

    @Test
    void eachLeafOfARailTakesTheSameAdapterOfEveryHostInItsGroup() {
        Topology rails =
                SimulatedFabric.builder().railOptimised(6, 3, 8).build().topology();

        assertThat(adaptersOn(rails, "leaf0001"))
                .containsExactly("gpu001 mlx5_1", "gpu002 mlx5_1", "gpu003 mlx5_1", "gpu004 mlx5_1");
        assertThat(adaptersOn(rails, "leaf0005")).containsExactly("gpu005 mlx5_2", "gpu006 mlx5_2");
    }

    private static Stream<String> adaptersOn(Topology topology, String leaf) {
        return topology.nodesNamed(leaf).getFirst().ports().stream()
                .flatMap(port -> port.peer().stream())
                .filter(peer -> !peer.node().isSwitch())
                .map(peer -> peer.node().description());
    }

    @Test
    void routesSpreadEvenlyOverTheUplinks() {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(32, 8).build();

        Map<SimulatedPort, Long> routes = sim.adapters().stream()
                .skip(4)
                .collect(Collectors.groupingBy(
                        host -> sim.localPort().pathTo(host.lid()).get(1), Collectors.counting()));

        assertThat(routes.values()).hasSize(4).allMatch(count -> count >= 6 && count <= 8);
    }

    @Test
    void aTwinHasTheSameNodesLidsAndLinks() {
        SimulatedFabric demo = SimulatedFabric.demo();
        demo.set(SubnetFault.lidsReassigned());

        Topology twin = SimulatedFabric.twinOf(demo.topology()).topology();

        assertThat(TopologyText.full(twin)).isEqualTo(TopologyText.full(demo.topology()));
    }

    @Test
    void aTwinForwardsByTheTablesThatItIsGiven() {
        Topology line = SubnetAgentTest.line().build().topology();
        byte[] ports = new byte[12];
        Arrays.fill(ports, (byte) 3);
        ports[1] = 1;
        ports[2] = 7;
        UnicastTable table = UnicastTable.of(line.nodesNamed("near").getFirst().guid(), ports);

        Wire wire = new Wire(SimulatedFabric.builder()
                .twinOf(line)
                .forwardingTables(ForwardingTables.of(List.of(table), List.of()))
                .build());

        assertThat(wire.smp(DirectedRoute.of(1), 0x19, 0).get(64 + 2)).isEqualTo((byte) 7);
        assertThat(wire.counters(2, 2)).isNull();
        assertThat(wire.counters(11, 1)).isNotNull();
    }

    @Test
    void aMovedCableShowsInTheTopology() {
        SimulatedFabric sim = SubnetAgentTest.line().build();

        sim.node("far").port(2).moveCableTo(sim.node("near").port(9));
        sim.subnetManager().sweep();

        assertThat(sim.topology()
                        .port(new Lid(2))
                        .orElseThrow()
                        .peer()
                        .orElseThrow()
                        .number())
                .isEqualTo(9);
        assertThat(new Wire(sim).counters(2, 2)).isNotNull();
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> SubnetAgentTest.line().cable("a", 1, "far", 5))
                .hasMessage("\"a\" port 1 already has a cable");
        assertThatThrownBy(() -> SubnetAgentTest.line().cable("near", 21, "far", 5))
                .hasMessageContaining("has no port 21");
        assertThatThrownBy(() -> SubnetAgentTest.line().cable("x", 1, "far", 5))
                .hasMessageContaining("no node named \"x\"");
        assertThatThrownBy(() -> SimulatedFabric.builder().fatTree(400).lmc(7).build())
                .hasMessageContaining("49,151");
        assertThatThrownBy(() -> SimulatedFabric.builder().torus(1, 1000, 1000, 1000))
                .hasMessageContaining("49,151");
        assertThatThrownBy(() -> SimulatedFabric.builder().build()).hasMessageContaining("no node");
    }

    @Test
    void aTwinGivesOneProductOneFirmwareAtAnySpeed() {
        Topology mixed = TopologyFile.read(TextFile.of("mixed", """
                Switch 8 "leaf"
                [1] "fast"[1] e=4
                [2] "slow"[1] e=2
                Hca 1 "fast"
                [1] "leaf"[1] e=4
                Hca 1 "slow"
                [1] "leaf"[2] e=2
                """));
        SimulatedFabric twin = SimulatedFabric.twinOf(mixed);
        DeviceProfile fast = twin.node("fast").profile();
        DeviceProfile slow = twin.node("slow").profile();

        assertThat(slow.speed()).isLessThan(fast.speed());
        assertThat(slow.model()).isEqualTo(fast.model());
    }
}
