package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Lid;
import io.ibmad.smp.PortInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.topology.file.TopologyFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small files in the forms that other tools and people leave behind, each with its right answer. */
class SavedFilesTest {
    private static final String SAMPLES = "src/test/resources/io/ibmad/cli/files/";

    @TempDir
    private Path folder;

    /** A word with a dot in it names a sample, unless it is a path. */
    private static Run run(String commandLine) {
        return Run.of(commandLine.replaceAll("(?<= )(?=[\\w-]+\\.)", SAMPLES).split(" ", -1));
    }

    private static String sample(String name) throws IOException {
        return Files.readString(Path.of(SAMPLES + name));
    }

    private Path save(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ""), text);
    }

    @Test
    void planesAreNoDuplicates() {
        Topology topology = TopologyFile.read(Path.of(SAMPLES + "four-planes.topo"));
        assertThat(topology).hasToString("4 switches, 2 adapters, 0 routers, 11 links");
        assertThat(topology.port(new Lid(2)).orElseThrow().planes())
                .map(Port::number)
                .containsExactly(1, 2, 3, 4);
        assertThat(run("ibhosts -i four-planes.topo").status()).isZero();
    }

    @Test
    void aPulledPlaneIsOneMissingCableInEitherFormat() throws IOException {
        Path report = save(run("ibnetdiscover -p -i four-planes.topo").out());
        assertThat(run("ibnetverify -f four-planes.topo -i " + report).status()).isZero();
        Path pulled = save(sample("four-planes.topo")
                .replaceAll("(?m)^(\\[3]\\(2c90300bb0020|\\[2]\t.H-0002c90300bb0020.\\[3]).*\n", ""));
        for (String expected : List.of("four-planes.topo", report.toString())) {
            assertThat(run("ibnetverify -f " + expected + " -i " + pulled).out())
                    .contains("Cable missing: \"sw/U3\"", "Differences: 1");
        }
    }

    @Test
    void aPlaneThatWasNotReadIsStillAPlane() {
        SimulatedFabric sim = SimulatedFabric.twinOf(TopologyFile.read(Path.of(SAMPLES + "four-planes.topo")));
        assertThat(Run.on(sim.host(), "counters").out()).hasLineCount(2 + 2 * 11);
        sim.set(MadFault.lost()
                .at(sim.node(2))
                .matching(mad ->
                        mad.attributeId() == PortInfo.TYPE.id() && (mad.header().attributeModifier() & 0xff) == 1));
        Run run = Run.on(sim.host(), "routes");
        assertThat(run.out()).contains("\n2 ports, 8 pairs: 0 unreachable");
        assertThat(run.err()).contains("PortInfo").doesNotContain("not unique");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void eachPlaneHasItsOwnRoutes() throws IOException {
        StringBuilder tables = new StringBuilder();
        for (int plane = 1; plane <= 4; plane++) {
            tables.append("dump_ucast_routes: Switch 0x0002c90300aa000" + plane
                    + "\n0x0001 : 001 : 01 : yes\n0x0002 : 002 : 01 : yes\n");
        }
        String sound = " -i four-planes.topo --tables " + save(tables.toString());
        assertThat(run("routes" + sound))
                .matches(run ->
                        run.status() == 0 && run.out().contains("\n2 ports, 8 pairs: 0 unreachable, 0 unchecked"));
        assertThat(run("routes --crossing 0x0002c90300aa0003 2" + sound).out()).hasLineCount(2);
        assertThat(run("ibtracert 1 2" + sound).status()).isZero();
        Path broken = save(tables.toString().replaceFirst("002 : 01 : yes\n$", "UNREACHABLE\n"));
        assertThat(run("routes -i four-planes.topo --tables " + broken).out())
                .contains("8 pairs: 1 unreachable", "no route at \"sw/U4\"");
    }

    @ParameterizedTest
    @CsvSource({
        "ibnetdiscover -S -p, ibnetdiscover -p",
        "ibnetdiscover -p -l, ibnetdiscover -p",
        "ibnetdiscover -g -m -s -p, ibnetdiscover -p",
        "iblinkinfo -a, iblinkinfo",
        "ibnetdiscover -S -H, ibnetdiscover -H",
        "ibnetdiscover -l -S -o 0, ibnetdiscover -S",
        "iblinkinfo --cas-only --switches-only -R, iblinkinfo --switches-only",
        "iblinkinfo --switch 0x0002c90300000100 -D 0, iblinkinfo --port-guid 0x0002c90300000100"
    })
    void theOptionWinsThatWinsInTheCTool(String both, String winner) {
        assertThat(run(both + " -i pair.topo"))
                .isEqualTo(run(winner + " -i pair.topo"))
                .matches(run -> run.status() == 0 && !run.out().isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"-n 1, 1, 1", "-n 2, 2, 2", "-n 9 -D 0, 0, 1", "-a -G 0x0002c90300aa0001, 2, 2"})
    void iblinkinfoKeepsToTheNodesNearby(String options, int switches, int adapters) throws IOException {
        Path chain =
                save(sample("four-planes.topo").replaceAll("(?m)^(\\[[234]]\\(|\\[[12]]\t.H-\\w+.\\[[234]]).*\n", ""));
        List<String> lines =
                run("iblinkinfo --sim=" + chain + " " + options).out().lines().toList();
        assertThat(lines).filteredOn(line -> line.startsWith("Switch:")).hasSize(switches);
        assertThat(lines).filteredOn(line -> line.startsWith("CA:")).hasSize(adapters);
    }

    @ParameterizedTest
    @ValueSource(strings = {"late-error.ibroute", "pair.fdbs"})
    void tablesWithoutACountOfTheirLinesAreRead(String tables) {
        Run run = run("routes -i pair.topo --tables " + tables);
        assertThat(run.out()).contains("2 pairs: 0 unreachable, 0 unchecked").containsPattern(" 1 +2\n");
        assertThat(run.status()).isZero();
    }

    @Test
    void aTableThatLostEntriesIsNeverTakenForWhole() throws IOException {
        String routes = "routes -i pair.topo --tables ";
        assertThat(run(routes + save(sample("late-error.ibroute").replaceFirst("0x0005 .*\n", "")))
                        .status())
                .isEqualTo(2);
        assertThat(run(routes + save(sample("pair.fdbs").replaceFirst("0x0002 .*\n", "")))
                        .err())
                .contains("line 4", "LID 0x0002 should come next");
        Run cut = run(routes + save(sample("pair.fdbs").replaceFirst("(?s)0x0002 .*", "")));
        assertThat(cut.out()).contains("0 unreachable, 1 unchecked");
        assertThat(cut.status()).isEqualTo(3);
    }

    @Test
    void aListOfLinksIsATopology() throws IOException {
        assertThat(run("ibnetverify -f two-leaves.topo -i two-leaves.lst").withoutSource())
                .isEqualTo(new Run(0, "Checked 2 switches, 2 adapters, 0 routers, 3 links. Differences: 0.\n", ""));
        assertThat(run("ibnetdiscover -p -i two-leaves.lst")).isEqualTo(run("ibnetdiscover -p -i two-leaves.topo"));
        assertThat(run("ibhosts " + save(sample("two-leaves.lst").replaceFirst(".*\n$", "")))
                        .err())
                .contains("cut short");
        assertThat(run("ibhosts " + save(sample("two-leaves.lst").substring(1))).err())
                .contains("line 1");
    }

    @Test
    void aDamagedLineOfAPortsReportIsNoBanner() throws IOException {
        assertThat(run("ibhosts "
                                + save(run("ibnetdiscover -p -i pair.topo")
                                        .out()
                                        .substring(1)
                                        .replace("?? ???", "4x SDR")))
                        .err())
                .contains("line 1");
    }

    @Test
    void aGuidWithoutANameIsSkippedWithAWarning() {
        Run run = run("ibnodes -i pair.topo --node-name-map nameless.map");
        assertThat(run.out()).contains("\"rack1-leaf\"", "\"n1 mlx5_0\"");
        assertThat(run.err()).contains("line 2 is skipped", "has no name").hasLineCount(1);
        assertThat(run.status()).isZero();
    }

    @Test
    void aNameInAnotherEncodingIsRefused() throws IOException {
        Path map = Files.writeString(folder.resolve("map"), "0x10 \"premi\u00e8re\"\n", StandardCharsets.ISO_8859_1);
        assertThat(run("ibnodes -i pair.topo --node-name-map " + map).err()).contains("line 1: the name is not UTF-8");
    }

    @Test
    void aSilentPeerStaysSilentInAFile() {
        Run run = run("ibnetverify -f silent-peer-reference.topo -i silent-peer.topo");
        assertThat(run.out()).startsWith("Node silent: \"b\"").contains("1 gaps. Differences: 1");
        assertThat(run.err()).contains("port 2 is up, peer unknown");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run("iblinkinfo -d -i silent-peer.topo").out())
                .contains("   3[")
                .doesNotContain("   2[");
    }

    @Test
    void whatTheReferenceDidNotKnowIsNotNew() {
        Run run = run("ibnetverify -f silent-peer.topo -i silent-peer-reference.topo");
        assertThat(run.out()).contains("Differences: 0");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void sharpIsNoChangeOfCabling() {
        assertThat(run("ibnetverify -f sharp-off.topo -i sharp-on.topo").status())
                .isZero();
        assertThat(run("ibnetverify -f sharp-on.topo -i sharp-off.topo").status())
                .isZero();
    }

    @Test
    void ibroutersListsRouters() throws IOException {
        Path file = save(sample("pair.topo")
                .replace("H-0002c90300000200", "R-0002c90300000200")
                .replace("Ca 1 \"R", "Rt 1 \"R"));
        assertThat(run("ibrouters " + file))
                .isEqualTo(new Run(0, "Rt\t: 0x0002c90300000200 ports 1 \"n2 mlx5_0\"\n", ""));
    }

    @Test
    void simNamesItsOwnMisuse() throws IOException {
        Path reference = save(sample("pair.topo"));
        for (String line : List.of("--sim FILE ibhosts", "ibnetdiscover --sim FILE", "--sim absent/x ibhosts")) {
            assertThat(run(line.replace("FILE", reference.toString())).err()).contains("write --sim=");
        }
        assertThat(reference).hasContent(sample("pair.topo"));
        assertThat(run("--sim ibhosts --capture -").err()).contains("cannot share standard output");
        Path capture = folder.resolve("capture");
        run("--sim ibhosts --capture " + capture);
        assertThat(run("ibhosts --sim=" + capture)).isEqualTo(run("--sim ibhosts"));
    }

    @Test
    void everyCharacterOfADescriptionSurvives() throws IOException {
        String description = "a\u00a0b\u007f";
        SimulatedFabric sim = SimulatedFabric.fatTree(2);
        sim.node(2).setDescription(description);
        Path file = save(Run.on(sim.host(), "ibnetdiscover").out());
        assertThat(TopologyFile.read(file).adapters()).map(Node::description).contains(description);
        assertThat(run("ibhosts --json " + file).out()).contains("\"a\\u00A0b\\u007F\"");
    }
}
