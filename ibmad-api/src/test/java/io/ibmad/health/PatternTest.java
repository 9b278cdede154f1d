package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.link.LinkWidth;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulatedPort;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** 16 hosts with 4 rails, in four groups that each have a leaf for each rail. */
class PatternTest extends Checkup {
    @BeforeEach
    void buildRails() {
        sim = SimulatedFabric.builder().railOptimised(16, 4, 8).build();
    }

    private SimulatedPort adapter(int host, int rail) {
        return sim.node("gpu%03d mlx5_%d".formatted(host, rail)).port(1);
    }

    private void unplug(SimulatedPort port) {
        sim.set(CableFault.pulled(port));
    }

    private void switchOff(int host) {
        IntStream.range(0, 4).forEach(rail -> unplug(adapter(host, rail)));
    }

    /** Checks a topology in which two adapters have each other's cable. */
    private HealthReport withSwap(SimulatedPort one, SimulatedPort other) {
        String description = one.node().description();
        one.node().setDescription(other.node().description());
        other.node().setDescription(description);
        return check();
    }

    @Test
    void aRegularFabricIsHealthy() {
        HealthReport report = check();
        assertThat(report.isHealthy()).isTrue();
        assertThat(stage("pattern", report).summary()).startsWith("the adapters of 16 hosts and the uplinks of ");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 16})
    void twoSwappedRailsAreOneFinding(int host) {
        List<PortId> cables = Stream.of(1, 3)
                .map(rail -> id(adapter(host, rail).peer().orElseThrow()))
                .toList();
        Finding finding = only(Problem.WRONG_RAIL, withSwap(adapter(host, 1), adapter(host, 3)));
        assertThat(finding.summary()).isEqualTo("Host gpu%03d has mlx5_1 and mlx5_3 swapped".formatted(host));
        assertThat(ids(finding)).containsExactlyInAnyOrderElementsOf(cables);
    }

    @Test
    void cablesSwappedBetweenHostsNameBoth() {
        assertThat(faults(withSwap(adapter(5, 1), adapter(6, 2))))
                .extracting(Finding::summary)
                .containsExactly(
                        "Host gpu005 has mlx5_1 on the wrong rail", "Host gpu006 has mlx5_2 on the wrong rail");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void aMissingAdapterIsFoundWithItsEmptyPort(int rail) {
        PortId empty = id(adapter(7, rail).peer().orElseThrow());
        unplug(adapter(7, rail));
        Finding finding = only(Problem.MISSING_ADAPTERS, check());
        assertThat(finding.summary()).isEqualTo("Host gpu007 has 3 of 4 adapters");
        assertThat(ids(finding)).containsExactly(empty);
    }

    @Test
    void theHostsOfADeadLeafShareAFinding() {
        adapter(5, 2).peer().orElseThrow().node().ports().stream()
                .filter(port -> port.peer().isPresent())
                .forEach(this::unplug);
        assertThat(only(Problem.SWITCH_DOWN, check()).symptoms())
                .extracting(Finding::summary)
                .containsExactly("Hosts gpu[005-008] have 3 of 4 adapters");
    }

    @Test
    void anAdapterWithoutItsNameIsNotMissing() {
        adapter(7, 2).node().setDescription("MT4123 ConnectX6 Mellanox Technologies");
        assertThat(faults(check())).isEmpty();
    }

    @Test
    void whatIsSilentIsNotMissing() {
        sim.set(NodeFault.silent(adapter(7, 2).node()));
        sim.set(NodeFault.silent(adapter(13, 1).peer().orElseThrow().node()));
        HealthReport report = check();
        assertThat(faults(report)).isNotEmpty().extracting(Finding::problem).containsOnly(Problem.SILENT_NODE);
        assertThat(stage("pattern", report).worst()).isEmpty();
        assertThat(stage("pattern", report).isComplete()).isFalse();
    }

    @Test
    void hostsOfAnotherBuildAreNoFinding() {
        IntStream.of(5, 6, 7).forEach(host -> IntStream.of(2, 3).forEach(rail -> unplug(adapter(host, rail))));
        IntStream.range(0, 4).forEach(rail -> adapter(12, rail).node().setDescription("gpu012 mlx5_" + (rail + 1)));
        assertThat(faults(check())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 8})
    void cablingAtRandomHasNoPattern(int rails) {
        sim = SimulatedFabric.builder().railOptimised(32, rails, 32).build();
        List<String> names = new ArrayList<>(
                sim.adapters().stream().map(SimulatedNode::description).toList());
        for (int seed = 0; seed < 10; seed++) {
            Collections.shuffle(names, new Random(seed));
            IntStream.range(0, names.size()).forEach(i -> sim.adapters().get(i).setDescription(names.get(i)));
            assertThat(check(health -> health.only("pattern")).findings())
                    .as("seed " + seed)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aLeafWithFewerUplinksIsFound(int lost) {
        List<SimulatedPort> uplinks =
                IntStream.range(0, lost).mapToObj(spine -> uplink(2, spine)).toList();
        uplinks.forEach(this::unplug);
        Finding finding = only(Problem.MISSING_UPLINKS, check());
        assertThat(finding.summary()).isEqualTo("Switch leaf0002 has " + (4 - lost) + " of 4 uplinks");
        assertThat(ids(finding)).isEqualTo(uplinks.stream().map(Checkup::id).toList());
    }

    @Test
    void aSavedTopologyOverrulesThePattern() {
        unplug(adapter(7, 2));
        unplug(uplink(2, 0));
        Topology meant = sim.topology();
        assertThat(check(health -> health.expecting(meant)).isHealthy()).isTrue();
    }

    @Test
    void aHostThatIsOffIsOneFindingBelowADegradedLink() {
        Topology saved = sim.topology();
        switchOff(7);
        sim.set(CableFault.degraded(uplink(2, 0), LinkWidth.X1));
        List<Finding> faults = faults(check(health -> health.expecting(saved)));
        assertThat(faults).extracting(Finding::problem).containsExactly(Problem.DEGRADED_LINK, Problem.HOST_DOWN);
        assertThat(faults.getLast().summary()).isEqualTo("Host gpu007 is down");
    }

    @Test
    void soIsAHostThatGoesOffDuringTheRun() {
        sim.set(CableFault.degraded(uplink(2, 0), LinkWidth.X1));
        assertThat(faults(watch(() -> switchOff(7), () -> {})))
                .extracting(Finding::problem)
                .containsExactly(Problem.DEGRADED_LINK, Problem.HOST_DOWN);
    }

    @Test
    void eachOddHostIsFoundThoughHalfOfThemLackSomeAdapter() {
        sim = SimulatedFabric.builder().railOptimised(16, 4, 32).build();
        IntStream.range(0, 8).forEach(i -> unplug(adapter(2 + 2 * i, i % 4)));
        HealthReport report = withSwap(adapter(1, 1), adapter(1, 3));
        // Hosts that lack the same adapter at the same leaf share a finding, since they may share a cause.
        assertThat(report.findings(Problem.MISSING_ADAPTERS))
                .extracting(Finding::summary)
                .containsExactly(
                        "Hosts gpu[002,010] have 3 of 4 adapters",
                        "Hosts gpu[004,012] have 3 of 4 adapters",
                        "Hosts gpu[006,014] have 3 of 4 adapters",
                        "Hosts gpu[008,016] have 3 of 4 adapters");
        assertThat(report.findings(Problem.WRONG_RAIL))
                .extracting(Finding::summary)
                .containsExactly("Host gpu001 has mlx5_1 and mlx5_3 swapped");
    }
}
