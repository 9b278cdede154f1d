package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.mad.ManagementClass;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that read counters, on fabrics and hosts that carry some SMPs or none. */
class WithoutSmpsTest {
    @TempDir
    private Path folder;

    private static SimulatedFabric fabric() {
        SimulatedFabric sim = SimulatedFabric.builder().fatTree(12, 4).build();
        sim.node(5).port(1).setCounter(Counter.SYMBOL_ERRORS, 600);
        return sim;
    }

    private static SimulatedFabric behindAFirewall() {
        SimulatedFabric sim = fabric();
        sim.nodes().stream()
                .filter(node -> !node.equals(sim.localPort().node()))
                .forEach(node -> sim.set(MadFault.lost()
                        .at(node)
                        .matching(mad -> mad.managementClass().isSubnetManagement())));
        return sim;
    }

    private static Run run(SimulatedFabric sim, String commandLine) {
        Run run = Run.on(sim.host(), commandLine.split(" ", -1));
        // The fault changes when things happen, and nothing else.
        return new Run(run.status(), run.out().replaceAll("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z", "TIME"), run.err());
    }

    @ParameterizedTest
    @ValueSource(strings = {"counters", "counters --count 2", "ibqueryerrors", "health", "health --samples 2"})
    void smpsNeedNotTravelByLid(String command) {
        SimulatedFabric faulty = fabric();
        faulty.set(MadFault.lost().in(ManagementClass.SUBNET));

        assertThat(run(faulty, command)).isEqualTo(run(fabric(), command));
    }

    @ParameterizedTest
    @ValueSource(strings = {"counters", "counters --count 2", "ibhosts", "iblinkinfo"})
    void withoutSmpsTheRecordsStandInAndThatIsSaidOnce(String command) {
        Run run = run(behindAFirewall(), command);

        assertThat(run.out()).isEqualTo(run(fabric(), command).out());
        assertThat(run.err())
                .contains("subnet administrator's records", "may block SMPs")
                .hasLineCount(1);
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"counters", "counters --count 2"})
    void aFileStandsInForTheAdministratorToo(String command) {
        Path file = folder.resolve("cluster.topo");
        run(fabric(), "ibnetdiscover " + file);
        SimulatedFabric sim = behindAFirewall();
        sim.set(MadFault.lost().in(ManagementClass.ADMINISTRATION));

        Run blind = run(sim, command + " -i " + file).withoutSimulatedWarning();
        Run plain = run(fabric(), command);

        assertThat(blind.out()).isEqualTo(plain.out());
        assertThat(blind.status()).isEqualTo(plain.status());
        assertThat(blind.err()).contains("Nothing confirms that").hasLineCount(1);
        assertThat(plain.err()).isEmpty();
    }
}
