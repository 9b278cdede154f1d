package io.ibmad.oracles.topology;

import static io.ibmad.oracles.support.Repository.sharedData;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ibmad.address.Guid;
import io.ibmad.failure.FileFormatException;
import io.ibmad.file.TextFile;
import io.ibmad.oracles.support.Command;
import io.ibmad.topology.Node;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.NodeNameMap;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files from real clusters. The counts come from a script that shares no code with the library. */
class PublishedTopologiesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            2005-openib-sdr.topo,                    2,    4,    5
            2007-manpage-grouped.topo,               2,    4,    7
            sun-dcs36-qdr.topo,                      1,    1,    1
            2011-ranger-sdr.topo.gz,                 1376, 4042, 16927
            2014-sx6036-fdr10.topo,                  8,    144,  192
            2016-lab-loopback-edr.topo,              2,    6,    10
            2018-ibsim-full.topo,                    2,    7,    8
            2021-hdr-directors-terminal-log.topo.gz, 400,  2328, 8723
            2021-selene-storage-hdr.topo,            160,  1247, 3286
            2025-ndr-ibdiagnet.topo,                 9,    263,  271
            2025-isolated-ca.topo,                   0,    1,    0
            plafrim-qdr.ports.txt,                   9,    125,  201
            plafrim2-subnet0-truescale.ports.txt,    7,    96,   155
            plafrim2-subnet1.ports.txt,              1,    23,   23
            """)
    void givesTheKnownCountsAndSurvivesWriteAndRead(String name, int switches, int adapters, int links) {
        Topology topology = TopologyFile.read(sharedData("topologies/" + name));

        assertThat(topology)
                .hasToString(switches + " switches, " + adapters + " adapters, 0 routers, " + links + " links");
        String written = TopologyText.standard(topology);
        Topology again = TopologyFile.read(TextFile.of(name, written));
        assertThat(Difference.between(topology, again)).isEmpty();
        assertThat(TopologyText.standard(again)).isEqualTo(written);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2014-sx6036-fdr10.topo", "2021-selene-storage-hdr.topo"})
    void writesEachNodeExactlyAsIbnetdiscoverDid(String name) throws IOException {
        Path file = sharedData("topologies/" + name);

        assertThat(nodeRecords(TopologyText.standard(TopologyFile.read(file))))
                .isEqualTo(nodeRecords(Files.readString(file)));
    }

    /** The text of each node, in sorted order. */
    static List<String> nodeRecords(String file) {
        return List.of(file.strip().split("\n\n", -1)).stream().skip(1).sorted().toList();
    }

    @Test
    void recognisesAggregationNodes() {
        Topology topology = TopologyFile.read(sharedData("topologies/2025-ndr-ibdiagnet.topo"));

        assertThat(topology.nodes()).filteredOn(Node::isAggregationNode).hasSize(7);
    }

    @Test
    void readsNameMaps() {
        Path placeholders = sharedData("name-maps/scinet10-placeholders.map");

        assertThat(NodeNameMap.read(sharedData("name-maps/manpage-voltaire.map"))
                        .name(new Guid(0x0008f10400411a28L)))
                .contains("SW2  (Rack  3) ISR9024 Voltaire 9024D");
        assertThatExceptionOfType(FileFormatException.class)
                .isThrownBy(() -> NodeNameMap.read(placeholders))
                .withMessageContaining("line 3: GUID '<guid>' is not a number");
    }

    @Test
    void graphvizDrawsAHostileNameAsText(@TempDir Path directory) throws IOException {
        Topology topology = TopologyFile.read(TextFile.of("pair", """
                Ca 1 "a" # "\\x{22}]; evil <script>&amp;\\"
                [1] "b"
                Ca 1 "b"
                [1] "a"
                """));
        Path dot = Files.writeString(directory.resolve("fabric.dot"), TopologyText.dot(topology));

        assertThat(Command.tool("dot", "-Tsvg", dot.toString()).run().output())
                .contains(">&quot;]; evil &lt;script&gt;&amp;amp;\\</text>")
                .doesNotContain("id=\"node3\"");
    }
}
