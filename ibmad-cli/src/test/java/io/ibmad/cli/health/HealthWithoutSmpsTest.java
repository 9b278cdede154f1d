package io.ibmad.cli.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Health on a host whose SMPs vanish, so that only the performance agents and the subnet administrator answer. */
class HealthWithoutSmpsTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(16, 8).build();

    private void blockSmps() {
        sim.nodes().stream()
                .filter(node -> !node.equals(sim.localPort().node()))
                .forEach(node -> sim.set(MadFault.lost()
                        .at(node)
                        .matching(mad -> mad.managementClass().isSubnetManagement())));
    }

    private Run run(String line) {
        return Run.on(sim.host(), line.split(" ", -1));
    }

    @Test
    void whatCouldNotBeDoneIsSaidOnceAndNobodyIsBlamed() {
        blockSmps();
        Run run = run("health --routes --samples 2");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err() + run.out())
                .containsOnlyOnce("may block SMPs")
                .contains(
                        "asked for managers, partitions, ipoib, routes\n",
                        "administrator's records: 0 errors, 0 warnings");
        for (String check : List.of("nodes", "guids", "lids", "links", "errors", "growth", "traffic", "firmware")) {
            assertThat(run.out()).containsPattern("\n" + check + " +ok ");
        }
    }

    @Test
    void aBadCableIsFoundAndNotSaidToCarryNoRoute() {
        sim.adapters().get(5).port(1).setCounter(Counter.SYMBOL_ERRORS, 600);
        assertThat(run("health --routes").out()).contains("Crossed by 30 of 240");
        String errors = run("ibqueryerrors").out();
        blockSmps();

        assertThat(run("health --routes").out())
                .contains("SymbolErrorCounter 600")
                .doesNotContain("Crossed by");
        assertThat(run("ibqueryerrors").out()).isEqualTo(errors);
    }

    @Test
    void aHostThatFallsSilentMeanwhileIsFound() {
        blockSmps();
        sim.clock()
                .after(
                        Duration.ofSeconds(30),
                        () -> sim.set(NodeFault.silent(sim.adapters().get(9))));

        assertThat(run("health --samples 3 --interval 20").out())
                .containsPattern("No counters come from 1 node\n +where +node00009")
                .contains("1 error, 0 warnings");
    }

    @Test
    void aFileStandsInForTheAdministratorAndTheFirstSwitchIsNotBlamed(@TempDir Path folder) {
        Path file = folder.resolve("cluster.topo");
        run("ibnetdiscover " + file);
        blockSmps();
        sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));
        assertThat(run("health").out()).contains("may also block SMPs");
        assertThat(run("health --only nodes,errors -i " + file).status()).isZero();

        sim.set(NodeFault.silent(sim.adapters().get(9)));
        Run run = run("health -i " + file);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).contains("63 ports; 1 port missed").doesNotContain("leaf0000");
    }
}
