package io.ibmad.cli.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.pma.Counter;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotCommandsTest {
    private final SimulatedFabric sim = SimulatedFabric.builder().fatTree(8, 4).build();
    private final SimulatedPort port = sim.adapters().get(5).port(1);

    @TempDir
    Path folder;

    private Run run(String line) {
        Run run = Run.on(sim.host(), line.replace("@", folder + "/").split(" ", -1));
        return new Run(
                run.status(), run.out().replace(folder + "/", ""), run.err().replace(folder + "/", ""));
    }

    @Test
    void diffSaysWhatChangedAndHealthJudgesOnlyThat() {
        port.setCounter(Counter.SYMBOL_ERRORS, 5000);
        assertThat(run("snapshot @old").withoutSource())
                .isEqualTo(new Run(0, "Saved 6 switches, 8 adapters, 0 routers, 16 links in old.\n", ""));
        assertThat(run("diff @old").status()).isZero();
        assertThat(run("health --only errors --since @old").status()).isZero();

        sim.advance(Duration.ofHours(5));
        port.addToCounter(Counter.SYMBOL_ERRORS, 20);
        run("snapshot @new");
        assertThat(run("diff @old @new")).isEqualTo(new Run(1, """
                Old: snapshot old, 2026-01-01 00:00:00 UTC, simulated
                New: snapshot new, 2026-01-01 05:00:00 UTC, simulated
                Errors grew: "node00005 mlx5_0" (0x0002c90300000600) port 1: SymbolErrorCounter +20
                Changes: 1.
                """, ""));
        assertThat(run("diff --json @old").out())
                .contains(
                        "\"growth\":{\"SymbolErrorCounter\":{\"value\":20,\"saturated\":false,\"reset\":false,\"exact\":true}}");
        assertThat(run("diff @new @old").err()).contains("OLD is the later");
        assertThat(run("--from @new health --since @old").out()).contains("SymbolErrorCounter +20 (threshold 10)");
        assertThat(run("--from @old health --since @new").err()).contains("new is later than what is checked");
    }

    @Test
    void everyReportNamesItsSource() throws IOException {
        run("snapshot @old");
        for (String report : List.of("health", "counters", "routes", "phy", "ibnetverify -f @old", "snapshot @copy")) {
            assertThat(run(report).out()).contains("Source: sim0 port 1, 2026-01-01 00:00:00 UTC, simulated\n");
            assertThat(run("--from @old " + report + " --json").toString())
                    .contains(
                            "\"source\":{\"kind\":\"SNAPSHOT\",\"name\":\"old\",\"time\":\"2026-01-01T00:00:00Z\",\"simulated\":true}");
        }
        run("--from @copy health --html @page");
        assertThat(folder.resolve("page")).content().contains("copy, 2026-01-01 00:00:00 UTC, simulated");
        assertThat(run("--from @old ibhosts").err())
                .isEqualTo("ibmad: Source: snapshot old, 2026-01-01 00:00:00 UTC, simulated\n");
    }

    @Test
    void aSnapshotServesAsATopology() {
        run("snapshot @old");
        assertThat(run("iblinkinfo -i @old").withoutSimulatedWarning()).isEqualTo(run("iblinkinfo"));
        assertThat(Run.of("--sim=" + folder.resolve("old"), "ibhosts").out())
                .isEqualTo(run("ibhosts").out());
    }

    @Test
    void aSnapshotWithGapsIsKeptBesideTheOneThatItWouldReplace() {
        run("snapshot @night");
        sim.set(NodeFault.silent(port.node()));
        Run broken = run("snapshot @night");
        assertThat(broken.status()).isEqualTo(3);
        assertThat(broken.out()).endsWith("1 gaps in night.1.\n");
        assertThat(run("ibhosts -i @night").status()).isZero();
        run("snapshot --force @night");
        assertThat(run("ibhosts -i @night").status()).isEqualTo(3);
    }

    @Test
    void mistakesAreNamedBeforeAnythingIsSent() {
        Run.of("--sim", "ibnetdiscover", folder.resolve("text").toString());
        Map.of(
                        "snapshot @absent/file", "there is no such directory",
                        "snapshot -", "name a file",
                        "--from @absent health", "there is no such file",
                        "--from @text --sim health", "give only one",
                        "--from @text ibstat", "reads the host",
                        "--from @text health -C mlx5_0", "--from uses none",
                        "health --since @text", "text has no counters")
                .forEach((line, message) -> assertThat(run(line).err()).as(line).contains(message));
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void savedTextOfASimulatedFabricNeverPassesForReal() throws IOException {
        for (String form : List.of("", "-f ", "-p ")) {
            run("ibnetdiscover --force " + form + "@text");
            assertThat(run("--from @text health").out()).contains("topology file text, time unknown, simulated");
            assertThat(run("ibnetverify -i @text -f @text").out()).contains("time unknown, simulated");
            assertThat(run("ibhosts -i @text").err()).contains("text describes a simulated fabric");
        }
        run("snapshot @snap");
        for (String command : List.of(
                "ibnetdiscover -i @snap",
                "--from @snap ibnetdiscover",
                "ibnetdiscover -i @text",
                "ibnetdiscover -l",
                "ibnetdiscover --plan",
                "ibnetdiscover --dot",
                "dump_fts -M",
                "ibroute -D 0,1")) {
            assertThat(run(command).out()).as(command).contains("simulated");
        }
        assertThat(run("ibnetdiscover --json").out()).contains("\"simulated\":true");
        run("ibnetdiscover --plan @plan.csv");
        assertThat(run("ibnetverify -f @plan.csv").status()).isZero();
    }

    @Test
    void simulatedTablesOnARealTopologyAreSimulated() throws IOException {
        Files.writeString(folder.resolve("real"), run("ibnetdiscover").out().replace("# Source: simulated\n", ""));
        String tables = run("dump_fts").out();
        Files.writeString(folder.resolve("twin"), tables);
        Files.writeString(folder.resolve("tables"), tables.replace("# Source: simulated\n", ""));

        assertThat(run("routes -i @real --tables @tables").out()).contains("time unknown\n");
        assertThat(run("routes -i @real --tables @twin").out()).contains("time unknown, simulated\n");
        assertThat(run("ibtracert -i @real --tables @tables 1 2").err()).isEmpty();
        assertThat(run("ibtracert -i @real --tables @twin 1 2").err()).contains("simulated");
    }

    @Test
    void aCaptureIsSimulatedWhateverTheAdapterIsCalled() {
        run("ibnetdiscover @text");
        run("--from @text --capture @pcap smpquery nodedesc 2");

        assertThat(run("--from @pcap smpquery nodedesc 2").err())
                .contains("capture pcap")
                .contains(", simulated");
    }

    @Test
    void aFileWithoutTablesIsNotApplicableToTheirCommands() {
        run("ibnetdiscover @text");

        for (String command : List.of("routes", "routes --json", "dump_fts", "dump_fts -M")) {
            Run run = run("--from @text " + command);
            assertThat(run.status()).as(command).isZero();
            assertThat(run.err()).contains("Not applicable: the file has no forwarding tables.");
        }
        assertThat(run("--from @text routes --crossing leaf0000 1").status()).isEqualTo(2);
        assertThat(run("--from @text routes").out()).endsWith("8 ports, 56 pairs: none checked\n");
        assertThat(run("--from @text health --hosts node00000,node00007").status())
                .isZero();
    }

    @Test
    void tablesThatFailedWhenTheSnapshotWasTakenAreStillMissing() {
        sim.set(MadFault.lost().matching(mad -> mad.attributeId() == LinearForwardingBlock.TYPE.id()));
        run("snapshot @old");

        assertThat(run("--from @old routes").status()).isEqualTo(3);
        assertThat(run("--from @old dump_fts").status()).isEqualTo(3);
    }
}
