package io.ibmad.cli.topology;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.link.LinkWidth;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulationBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopologyCommandsTest {
    private static final String HOSTILE = "\"><script>\033[2J\n";

    private final SimulatedFabric sim = fabric().build();

    @TempDir
    private Path directory;

    private String saved;

    private static SimulationBuilder fabric() {
        return SimulatedFabric.builder()
                .addAdapter("here")
                .addSwitch("leaf", 4)
                .addAdapter(HOSTILE)
                .cable("here", 1, "leaf", 1)
                .cable(HOSTILE, 1, "leaf", 2);
    }

    private Run run(String... args) {
        return Run.on(sim.host(), args);
    }

    @BeforeEach
    void save() {
        saved = directory.resolve("saved.topo").toString();
        assertThat(run("ibnetdiscover", saved)).isEqualTo(new Run(0, "", ""));
    }

    @Test
    void aSavedFileAndItsTwinListLikeTheFabric() {
        for (String command : new String[] {"ibnetdiscover", "ibhosts", "ibswitches", "ibnodes"}) {
            Run live = run(command);
            assertThat(live.out()).contains("\"").doesNotContain("\033");
            assertThat(Run.of(command, "-i", saved).withoutSimulatedWarning()).isEqualTo(live);
            assertThat(Run.of("--sim=" + saved, command)).isEqualTo(live);
        }
    }

    @Test
    void simTakesAFileOnlyAfterAnEqualsSign() {
        assertThat(Run.of("ibhosts", "--sim", saved).status()).isEqualTo(2);
        assertThat(Run.of("--sim", "ibhosts").out().lines()).hasSizeGreaterThan(2);
        assertThat(Run.of("--sim=", "ibhosts").status()).isEqualTo(2);
        assertThat(Run.of("ibhosts", "--sim=absent"))
                .isEqualTo(new Run(2, "", "ibmad: Cannot read absent: there is no such file.\n"));
    }

    @Test
    void exportsKeepHostileTextHarmless() {
        assertThat(run("ibnetdiscover", "--json").out())
                .contains(
                        "\"description\":\"\\\"><script>\\u001B[2J\\n\"",
                        "\"width\":\"4x\",\"speed\":\"HDR\"",
                        "\"gaps\":[]")
                .hasLineCount(1);
        assertThat(run("ibnetdiscover", "--dot").out())
                .contains("[label=\"\\\"><script> [2J \"]")
                .hasLineCount(8);
        assertThat(run("iblinkinfo", "-l").out()).doesNotContain("\033").hasLineCount(6);
    }

    @Test
    void aNameMapRenamesNodes() throws IOException {
        Path map = Files.writeString(directory.resolve("map"), sim.node("leaf").guid() + " \"rack 7\"\n");

        assertThat(run("ibswitches", "--node-name-map", map.toString()).out()).contains("ports 4 \"rack 7\"");
    }

    @Test
    void iblinkinfoSelectsNodesAndPorts() {
        sim.set(CableFault.degraded(sim.node("leaf").port(2), LinkWidth.X1));

        assertThat(run("iblinkinfo", "-D", "0,1").out())
                .startsWith("Switch: ")
                .contains("(Could be 4X )")
                .hasLineCount(5);
        assertThat(run("iblinkinfo", "-G", sim.localPort().guid().toString()).out())
                .startsWith("CA: here:")
                .hasLineCount(2);
        assertThat(run("iblinkinfo", "-d").out()).contains("Down/ Polling").hasLineCount(3);
        assertThat(Run.of("iblinkinfo", "-d", "-i", saved).out())
                .contains("Down/       ?")
                .hasLineCount(3);
        assertThat(run("iblinkinfo", "-D", "0,1,3").err()).contains("Cannot find the end of route 0,1,3");
    }

    @Test
    void ibnetverifyReportsDifferencesAndErrors() {
        assertThat(run("ibnetverify", "-f", saved)).isEqualTo(new Run(0, """
Source: sim0 port 1, 2026-01-01 00:00:00 UTC, simulated
Checked 1 switches, 2 adapters, 0 routers, 2 links. Differences: 0, ports with errors: 0.
""", ""));

        sim.node("leaf").port(1).setCounter(Counter.SYMBOL_ERRORS, 12);
        Run errors = run("ibnetverify", "-f", saved);
        assertThat(errors.status()).isEqualTo(1);
        assertThat(errors.out())
                .containsPattern("Errors: \"leaf\" .* port 1, cabled to \"here\" .*: SymbolErrorCounter 12\n");

        sim.set(CableFault.degraded(sim.node("leaf").port(2), LinkWidth.X2));
        assertThat(run("ibnetverify", "-f", saved, "--json").out())
                .contains("\"type\":\"LinkNarrower\"", "\"SymbolErrorCounter\":{\"value\":12");
    }

    @Test
    void ibnetverifyDoesNotPassCountersThatItCouldNotRead() {
        Run run = Run.on(fabric().withoutSubnetManager().build().host(), "ibnetverify", "-f", saved);

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).contains("Differences: 0", "not all counters could be read");
        assertThat(run.err()).contains("no subnet manager");
    }

    @Test
    void countersCoversEveryLinkedPortUnlessToldWhich() {
        sim.node("leaf").port(2).setCounter(Counter.SYMBOL_ERRORS, 12);
        Run whole = run("counters");
        assertThat(whole.status()).isZero();
        assertThat(whole.out()).hasLineCount(2 + 4).containsOnlyOnce("SymbolErrorCounter=12");

        sim.set(NodeFault.silent(sim.node(HOSTILE)));
        Run partial = run("counters");
        assertThat(partial.status()).isEqualTo(3);
        assertThat(partial.out()).hasLineCount(2 + 3);
        assertThat(partial.err()).contains("port 2 is up, peer unknown");
    }

    @Test
    void aFailureLeavesTheSavedFileAlone() throws IOException {
        String before = Files.readString(Path.of(saved));
        Path cut = Files.writeString(directory.resolve("cut"), before.substring(0, before.lastIndexOf("\nvendid")));

        Run run = Run.of("ibnetdiscover", "-i", cut.toString(), saved);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("cut, line ", "cut short").hasLineCount(1);
        assertThat(Path.of(saved)).hasContent(before);
        assertThat(run("ibnetdiscover", directory + "/no/file").err()).contains("there is no such directory");
    }

    @Test
    void anIncompleteDiscoveryFailsAndReplacesAFileOnlyByForce() throws IOException {
        String before = Files.readString(Path.of(saved));
        Path fresh = directory.resolve("fresh");
        sim.set(NodeFault.silent(sim.node(HOSTILE)));

        for (String command : new String[] {"ibnetdiscover", "ibhosts", "ibswitches", "ibnodes", "iblinkinfo"}) {
            assertThat(run(command))
                    .matches(run -> run.status() == 3 && run.out().contains("\""));
        }
        assertThat(run("ibnetdiscover", saved).err()).contains("is left as it was");
        assertThat(Path.of(saved)).hasContent(before);

        assertThat(run("ibnetdiscover", fresh.toString()).status()).isEqualTo(3);
        assertThat(run("ibnetdiscover", "--force", saved).status()).isEqualTo(3);
        assertThat(Path.of(saved)).hasSameTextualContentAs(fresh).content().contains("peer unknown");
    }
}
