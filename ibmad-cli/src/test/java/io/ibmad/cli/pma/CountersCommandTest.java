package io.ibmad.cli.pma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.LidPort;
import io.ibmad.cli.Run;
import io.ibmad.file.TextFile;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SubnetFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountersCommandTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {"26 1\n7 2", "\ufeffPorts of rack 4\r\n\r\nLID\tPORT\r\n0X1A\t1 # uplink\r\n 7,2\r\n26 1\r\n"})
    void readsPortsAsPeopleSaveThem(String text) {
        assertThat(PortsFile.read(TextFile.of("ports", text))).containsExactly(LidPort.of(26, 1), LidPort.of(7, 2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#\nOx1a 1\n7 1",
                "#\nPORT LID\n1 7",
                "7 1\n8",
                "7 1\n8 1 2",
                "7 1\n0 1",
                "7 1\n8 255",
                "7 1\nend"
            })
    void aDoubtfulLineIsNamed(String text) {
        assertThatThrownBy(() -> PortsFile.read(TextFile.of("ports", text))).hasMessageContaining("ports, line 2");
    }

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
        assertThat(Run.on(sim.host(), "counters", "--json").out()).contains("\"node\":\"node00001 mlx5_0\"");
    }
}
