package io.ibmad.oracles.topology;

import static io.ibmad.oracles.topology.PublishedTopologiesTest.nodeRecords;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.file.TextFile;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Result;
import io.ibmad.topology.Topology;
import io.ibmad.topology.TopologyBuilder;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import io.ibmad.topology.file.TopologyText;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Discovery and its commands beside the C tools. */
class DiscoveryOnIbsimTest {
    private static final String SMALL = """
            Hca 1 "here"
            [1] "left"[1]

            Switch 8 "left"
            [1] "here"[1]
            [2] "a"[1]
            [7] "right"[7]
            [8] "right"[8]

            Switch 8 "right"
            [1] "b"[2] w=1
            [2] "c"[1] s=7
            [7] "left"[7]
            [8] "left"[8]

            Hca 1 "a"
            [1] "left"[2]

            Hca 2 "b"
            [2] "right"[1] w=1

            Hca 1 "c"
            [1] "right"[2] s=7
            """;

    private static Topology parse(String text) {
        return TopologyFile.read(TextFile.of("output", text));
    }

    /** Without a subnet manager, which would take minutes on the largest; ibsim keeps the LIDs of the file. */
    @ParameterizedTest
    @EnumSource
    void findsWhatIbnetdiscoverFindsAndIbsimLoadsIt(PublishedFabric cluster) {
        String ours;
        try (Ibsim ibsim = cluster.start(Ibsim.NO_SUBNET_MANAGER)) {
            ours = ibsim.ibmad("ibnetdiscover").output();
            assertThat(nodeRecords(ours))
                    .isEqualTo(nodeRecords(ibsim.tool("ibnetdiscover").output()));
        }
        assertThat(Difference.between(TopologyFile.read(cluster.file()), parse(ours)))
                .isEmpty();
        try (Ibsim reloaded = Ibsim.ofText(ours, Ibsim.NO_SUBNET_MANAGER)) {
            assertThat(nodeRecords(reloaded.tool("ibnetdiscover").output())).isEqualTo(nodeRecords(ours));
        }
    }

    @Test
    void listingsEqualTheCToolsApartFromOrder() {
        try (Ibsim ibsim = PublishedFabric.LOOPBACK_LAB.start(Map.of("OPENSM_ARGS", "--lmc 2"))) {
            for (String line : List.of(
                    "ibnetdiscover -f",
                    "ibnetdiscover -p",
                    "ibnetdiscover -l",
                    "ibnodes",
                    "iblinkinfo",
                    "iblinkinfo -l -p")) {
                String[] words = line.split(" ", -1);
                Result theirs = ibsim.tool(words[0], Arrays.copyOfRange(words, 1, words.length));
                assertThat(lines(ibsim.ibmad(words))).as(line).isNotEmpty().isEqualTo(lines(theirs));
            }
        }
    }

    private static List<String> lines(Result result) {
        return result.output()
                .lines()
                .filter(line -> !line.startsWith("# Topology file") && !line.equals("# Source: simulated"))
                .sorted()
                .toList();
    }

    @Test
    void aHostileDescriptionForgesNothingForIbsim() {
        TopologyBuilder builder = parse(SMALL).toBuilder();
        parse(SMALL).nodes().forEach(node -> builder.node(node.guid()).description("\" lid 9 w=0\nCa 1 \"x\""));
        Topology hostile = builder.build();

        try (Ibsim ibsim = Ibsim.ofText(TopologyText.standard(hostile), Ibsim.NO_SUBNET_MANAGER)) {
            Topology loaded = parse(ibsim.tool("ibnetdiscover").output());
            assertThat(Difference.between(hostile, loaded)).isEmpty();
            assertThat(loaded.ports()).allMatch(port -> port.lid().value() == 0);
        }
    }

    @Test
    void eachChangeAtTheConsoleGivesItsDifference() throws IOException {
        try (Ibsim ibsim = Ibsim.ofText(SMALL, Ibsim.NO_SUBNET_MANAGER)) {
            Files.writeString(ibsim.directory().resolve("expected"), SMALL);
            assertThat(differences(ibsim)).isEmpty();

            ibsim.console("Unlink \"left\"[8]");
            assertThat(differences(ibsim)).containsExactly("Cable missing: left port 8 - right port 8");

            ibsim.console("Link \"left\"[8] \"right\"[5]");
            assertThat(differences(ibsim))
                    .containsExactly("Cable moved: left port 8 - right port 8 is now left port 8 - right port 5");

            ibsim.console("Unlink \"left\"[8]", "Link \"left\"[8] \"right\"[8]", "Error \"a\" 100");
            assertThat(differences(ibsim)).containsExactly("Node silent: a at left port 2");

            ibsim.console("Error \"a\" 0", "Unlink \"right\"");
            assertThat(differences(ibsim)).containsExactly("Node missing: right at left port 7, with 2 more behind it");
        }
    }

    private static List<String> differences(Ibsim ibsim) {
        List<String> lines =
                ibsim.ibmad("ibnetverify", "-f", "expected").out().lines().toList();
        assertThat(lines.getLast()).startsWith("Checked ");
        return lines.subList(0, lines.size() - 2).stream()
                .map(line -> line.replaceAll("\"(\\w+)\" \\(\\w+\\)", "$1"))
                .toList();
    }

    @Test
    void ibnetverifyFindsAnErrorCounter() throws IOException {
        try (Ibsim ibsim = Ibsim.ofText(SMALL, Map.of())) {
            Files.writeString(ibsim.directory().resolve("expected"), SMALL);
            assertThat(ibsim.ibmad("ibnetverify", "-f", "expected").output()).contains("ports with errors: 0.");

            ibsim.console("PerformanceSet \"b\"[2] PortCounters.SymbolErrorCounter=77");
            Result result = ibsim.ibmad("ibnetverify", "-f", "expected");
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out())
                    .containsPattern("Errors: \"b\" .* port 2, cabled to \"right\" .* SymbolErrorCounter 77");
        }
    }
}
