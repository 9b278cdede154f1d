package io.ibmad.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.snapshot.Snapshot;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.PortId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A switch that is off is found with no plan, by what its neighbours' ports remember. */
class SwitchDownTest extends Checkup {
    private void switchOff(String name) {
        sim.set(NodeFault.switchedOff(sim.node(name)));
        sim.subnetManager().sweep();
    }

    private void forgetLinkDowns() {
        sim.switches()
                .forEach(node -> IntStream.rangeClosed(1, 8)
                        .forEach(port -> node.port(port).setCounter(Counter.LINK_DOWNED, 0)));
    }

    private List<PortId> uplinksTo(int spine) {
        return IntStream.range(0, 4).mapToObj(leaf -> id(uplink(leaf, spine))).toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void aSpineIsFoundByTheLinksThatFell(int spine) {
        switchOff("spine000" + spine);
        Finding finding = only(Problem.SWITCH_DOWN, check(health -> health.skip("phy")));

        assertThat(ids(finding)).containsExactlyInAnyOrderElementsOf(uplinksTo(spine));
        assertThat(finding.summary()).isEqualTo("A switch of tier 2 seems to be off, and 4 links with it");
        assertThat(finding.evidence()).containsExactly("LinkDownedCounter shows that 4 of these ports had a link");
    }

    @Test
    void orByItsCablesOnceTheCountersAreReset() {
        switchOff("spine0002");
        forgetLinkDowns();
        Finding finding = only(Problem.SWITCH_DOWN, check());

        assertThat(ids(finding)).containsExactlyInAnyOrderElementsOf(uplinksTo(2));
        assertThat(finding.evidence()).containsExactly("A cable is plugged into 4 of these ports");
    }

    @Test
    void aLeafIsFoundAtItsSpines() {
        switchOff("leaf0002");

        assertThat(only(Problem.SWITCH_DOWN, check()).places())
                .containsExactly("spine0000 port 3", "spine0001 port 3", "spine0002 port 3", "spine0003 port 3");
    }

    @Test
    void theUplinksThatOnePodLacksAreItsSymptoms() {
        sim = SimulatedFabric.builder().fatTree(128, 8).build();
        switchOff(uplink(5, 1).peer().orElseThrow().node().description());

        assertThat(only(Problem.SWITCH_DOWN, check()).symptoms())
                .hasSize(4)
                .allMatch(symptom -> symptom.shows(Problem.MISSING_UPLINKS));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void hostsThatAreOffAtTheSamePortAreNoSwitch(int port) {
        IntStream.range(0, 4)
                .forEach(leaf -> switchOff(host(4 * leaf + port - 1).node().description()));

        assertThat(faults(check())).isEmpty();
    }

    @Test
    void norAreAllHostsButThisOne() {
        IntStream.range(1, 16).forEach(host -> switchOff(host(host).node().description()));

        assertThat(faults(check())).isEmpty();
    }

    @Test
    void portsThatWereNeverCabledAreUnused() {
        switchOff("spine0002");
        sim = SimulatedFabric.twinOf(sim.topology());

        assertThat(check().isHealthy()).isTrue();
    }

    @Test
    void portsThatCannotBeReadAreNotTakenForUnused() {
        switchOff("spine0002");
        sim.set(MadFault.lost().in(ManagementClass.PERFORMANCE));

        assertThat(check(health -> health.only("pattern")).isComplete()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void hostsThatAreOffOnEveryRailAreNoSwitch(int hosts) {
        sim = SimulatedFabric.builder().railOptimised(16, 4, 32).build();
        for (int host = 16; host > 16 - hosts; host--) {
            for (int rail = 0; rail < 4; rail++) {
                switchOff("gpu%03d mlx5_%d".formatted(host, rail));
            }
        }
        assertThat(faults(check())).isEmpty();
    }

    @Test
    void aSnapshotShowsItToo() {
        switchOff("spine0002");
        Snapshot snapshot;
        try (Fabric fabric = Fabric.open(sim.port())) {
            snapshot = Snapshot.take(fabric);
        }
        try (Fabric saved = Fabric.open(snapshot.port())) {
            assertThat(ids(only(Problem.SWITCH_DOWN, new Health(saved).run())))
                    .containsExactlyInAnyOrderElementsOf(uplinksTo(2));
        }
    }
}
