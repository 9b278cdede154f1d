package io.ibmad.cli.pma;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SubnetFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountersCommandTest {
    @TempDir
    Path directory;

    @Test
    void aPortThatFailsKeepsItsRowAndSetsTheStatus() throws IOException {
        SimulatedFabric sim = SimulatedFabric.fatTree(8);
        sim.node(2).port(1).setCounter(Counter.XMIT_DATA_WORDS, 1000);
        sim.node(2).port(1).setCounter(Counter.LINK_DOWNED, 3);
        String file =
                Files.writeString(directory.resolve("ports"), "2 1\n999 1\n").toString();

        Run run = Run.on(sim.host(), "counters", "--ports", file);
        assertThat(run.out())
                .containsPattern(" 2 +1 +4000 .* LinkDownedCounter=3\n")
                .containsPattern("999 +1 +\\? .* not read");
        assertThat(run.err()).contains("1 of 2 ports").hasLineCount(1);
        assertThat(run.status()).isEqualTo(3);
        assertThat(Run.on(sim.host(), "counters", "--json", "--ports", file).out())
                .contains("\"xmitBytes\":{\"value\":4000,\"saturated\":false}", "\"type\":\"MadTimeoutException\"");
    }

    @Test
    void discoveredPortsHaveNamesAndKeepTheirRowsWithoutALidOfTheirOwn() {
        SimulatedFabric sim = SimulatedFabric.fatTree(8);
        sim.node(2).port(1).setCounter(Counter.LINK_DOWNED, 3);
        sim.set(SubnetFault.duplicateLid(sim.node(5).port(1), sim.node(4).port(1)));

        Run run = Run.on(sim.host(), "counters");
        assertThat(run.out())
                .containsPattern("node00001 mlx5_0 +2 +1 .* LinkDownedCounter=3\n")
                .containsPattern("node00004 mlx5_0 +4 +1 .* not read");
        assertThat(run.status()).isEqualTo(3);
        assertThat(Run.on(sim.host(), "counters", "--json").out()).contains("\"name\":\"node00001 mlx5_0\"");
    }
}
