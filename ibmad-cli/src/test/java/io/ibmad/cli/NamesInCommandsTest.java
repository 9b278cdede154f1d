package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SimulationBuilder;
import io.ibmad.testkit.device.DeviceProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesInCommandsTest {
    private SimulatedFabric sim = rails().build();

    private static SimulationBuilder rails() {
        return SimulatedFabric.builder()
                .devices(DeviceProfile.of(LinkSpeed.NDR))
                .railOptimised(8, 2, 8);
    }

    @BeforeEach
    void nameALeafAsItsMakerDoes() {
        sim.node("leaf0001").setDescription("MF0;leaf1:MQM9700/U1");
    }

    /** ADAPTER and LEAF stand for LIDs, and GUID for the leaf's GUID. */
    private Run run(String line) {
        SimulatedNode leaf = sim.node("MF0;leaf1:MQM9700/U1");
        return Run.on(
                sim.host(),
                line.replace("ADAPTER", "" + sim.node("gpu007 mlx5_1").lid())
                        .replace("LEAF", "" + leaf.lid())
                        .replace("GUID", "" + leaf.guid())
                        .split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            perfquery -E leaf1 2/1                 | perfquery -E LEAF 3
            perfquery -E gpu007 mlx5_1             | perfquery -E ADAPTER 1
            perfquery -E gpu007/mlx5_1             | perfquery -E ADAPTER
            perfquery -E leaf1 1-3                 | perfquery -E LEAF 1-3
            smpquery portinfo Leaf1 1/2            | smpquery portinfo LEAF 2
            smpquery nodedesc gpu007/mlx5_1        | smpquery nodedesc ADAPTER
            smpdump leaf1 0x10                     | smpdump LEAF 0x10
            ibportstate leaf1 2/2                  | ibportstate LEAF 4
            ibaddr gpu007/mlx5_1                   | ibaddr ADAPTER
            ibroute leaf1                          | ibroute LEAF
            ibtracert gpu007/mlx5_1 leaf1          | ibtracert ADAPTER LEAF
            ibccquery CI leaf1                     | ibccquery CI LEAF
            routes --crossing leaf1 3/1            | routes --crossing GUID 5
            iblinkinfo --node leaf1                | iblinkinfo -G GUID
            saquery NR leaf1                       | saquery NR LEAF
            """)
    void aNameGivesWhatItsAddressGives(String byName, String byAddress) {
        Run expected = run(byAddress);
        assertThat(expected.status()).as(expected.err()).isZero();
        assertThat(run(byName)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"perfquery gpu007", "ibtracert gpu007 leaf1", "ibportstate gpu007 1 disable", "saquery NR gpu007"})
    void anAmbiguousNameListsTheCandidates(String line) {
        Run run = run(line);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("gpu007 mlx5_0", "gpu007 mlx5_1");
        assertThat(sim.log().writes()).isZero();
    }

    @Test
    void aHostsNameChangesNothingWhileOneOfItsAdaptersMayBeSilent() {
        sim.set(NodeFault.silent(sim.node("gpu007 mlx5_0")));
        assertThat(run("ibportstate gpu007 1 disable").err()).contains("name one, as in 'gpu007 mlx5_1'");
        assertThat(sim.log().writes()).isZero();
        assertThat(run("ibportstate gpu007 1").status()).isZero();
    }

    @Test
    void aNameWorksWithoutASubnetManager() {
        sim = rails().withoutSubnetManager().build();
        assertThat(Run.on(sim.host(), "smpquery", "nodedesc", "leaf0003").out()).contains("leaf0003");
        assertThat(Run.on(sim.host(), "perfquery", "leaf0003", "1").err()).contains("it has no LID of its own");
    }

    @Test
    void aListingTakesAHostList() {
        assertThat(run("iblinkinfo -l --node gpu[003-004]").out().lines()).hasSize(4);
        assertThat(run("iblinkinfo --node gpu[008-010]").err()).contains("no node is named 'gpu[009-010]'");
    }

    @Test
    void theNameMapGivesNames(@TempDir Path directory) throws IOException {
        Path map =
                Files.writeString(directory.resolve("map"), sim.node("leaf0002").guid() + " \"rack7\"\n");
        assertThat(run("smpdump -s --node-name-map " + map + " rack7 0x10").out())
                .contains("leaf0002");
    }

    @Test
    void healthTakesAHostList() {
        sim.set(CableFault.degraded(sim.node("gpu007 mlx5_1").port(1), LinkWidth.X1));
        assertThat(run("health --hosts gpu[005-006]").status()).isZero();
        assertThat(run("health --hosts gpu[005-007]").status()).isOne();
        assertThat(run("health --hosts ,").err()).contains("the list of hosts is empty");
    }

    @Test
    void healthChecksThisMachine() {
        assertThat(run("health --local").out()).containsPattern("sim0 port 1 +ok +4x NDR to leaf0000 port 1 \\(1/1\\)");
        assertThat(run("health --local --json").out()).startsWith("{\"healthy\":true");
        assertThat(run("health --local=sim0,sim1").status()).isOne();
        assertThat(run("health --local -C sim0").status()).isEqualTo(2);
    }
}
