package io.ibmad.cli.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExporterCommandTest {
    @Test
    void onlyABareColonMeansEveryInterface() {
        assertThat(ListenAddress.parse(":9747").getAddress().isAnyLocalAddress())
                .isTrue();
        assertThat(ListenAddress.parse(":9747").getPort()).isEqualTo(9747);
        assertThat(ListenAddress.parse("9747")).hasToString("/127.0.0.1:9747");
        assertThat(ListenAddress.parse("[::1]:80")).hasToString("/[0:0:0:0:0:0:0:1]:80");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--metrics | links,light | 2 | --metrics takes links, traffic, errors, details, physics, not",
                "--only | '' | 2 | --only takes switches, hosts, trunks",
                "--match | ( | 2 | --match",
                "--listen | 65536 | 2 | TCP port",
                "--expect | no-such-file | 2 | no-such-file",
                "-C | mlx9_9 | 3 | mlx9_9"
            })
    void aMistakeEndsItAtOnceWithOneLine(String option, String value, int status, String message) {
        Run run = Run.on(SimulatedFabric.fatTree(4).host(), "exporter", "--listen", "0", option, value);

        assertThat(run.err()).contains(message).hasLineCount(1);
        assertThat(run.status()).isEqualTo(status);
    }

    @Test
    void aSavedFabricIsNotServedAsCurrent(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("saved.topo");
        TopologyFile.write(SimulatedFabric.fatTree(4).topology(), file);

        assertThat(Run.of("exporter", "--listen", "0", "--from", file.toString())
                        .err())
                .contains("leave out --from");
    }

    @Test
    void countersTellsOnceThatItsAdapterIsGone() {
        SimulatedFabric sim = SimulatedFabric.fatTree(4);
        sim.clock()
                .after(
                        Duration.ofMillis(2500),
                        () -> sim.set(NodeFault.adapterRemoved(sim.localPort().node())));
        Run run = Run.on(sim.host(), "counters", "--interval", "1");

        assertThat(run.err()).containsOnlyOnce("was removed");
        assertThat(run.status()).isEqualTo(3);
    }
}
