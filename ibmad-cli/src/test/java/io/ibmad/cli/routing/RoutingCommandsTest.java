package io.ibmad.cli.routing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.cli.Run;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SubnetFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoutingCommandsTest {
    private final SimulatedFabric sim = SimulatedFabric.builder()
            .addAdapter("a")
            .lid(1)
            .addAdapter("b\033[2J\n0x0003 001")
            .lid(64)
            .addSwitch("left", 4)
            .lid(10)
            .addSwitch("right", 4)
            .lid(11)
            .cable("a", 1, "left", 1)
            .cable("left", 4, "right", 3)
            .cable("b\033[2J\n0x0003 001", 1, "right", 2)
            .build();

    @TempDir
    private Path folder;

    @Test
    void ibrouteShowsTheTopLidAndKeepsRemoteTextOnItsLine() {
        assertThat(run("ibroute 10 11").out().lines().skip(4))
                .containsExactly(
                        "0x000b 004 : (Switch portguid " + sim.node(11).port(0).guid() + ": 'right')",
                        "0x0040 004 : (Channel Adapter portguid "
                                + sim.node(64).port(1).guid() + ": 'b [2J 0x0003 001')",
                        "2 valid lids dumped ");
    }

    @Test
    void adaptiveRoutingMakesEachRouteOneOfMany() {
        sim.node("left").setAdaptiveRouting(true);
        for (String command : List.of(
                "ibtracert 1 64",
                "routes",
                "routes --crossing " + sim.node("left").guid() + " 4")) {
            Run run = run(command);
            assertThat(run.status()).isZero();
            assertThat(run.err()).contains("Adaptive routing is on at 1 switch, so each route is one of many");
        }
        assertThat(run("ibtracert --json 1 64").out())
                .contains("\"enabled\":[{\"node\":\"" + sim.node("left").guid());
    }

    @Test
    void everyCommandAppliesTheNameMap() throws IOException {
        Path map = save("names", sim.node("right").guid() + " \"spine-7\"");
        for (String command : List.of("ibroute 10", "ibroute -M 11", "dump_fts", "ibtracert 1 64", "routes")) {
            assertThat(run(command + " --node-name-map " + map).out())
                    .contains("spine-7")
                    .doesNotContain("right");
        }
    }

    @Test
    void savedOutputGivesWhatTheLiveFabricGives() throws IOException {
        Lid group = sim.subnetManager()
                .join(
                        Gid.parse("ff12:401b:ffff::ffff:ffff"),
                        List.of(sim.node(1).port(1), sim.node(64).port(1)));
        String files = " -i " + save("topology", run("ibnetdiscover").out())
                + " --tables " + save("unicast", run("dump_fts -a").out())
                + " --tables " + save("multicast", run("dump_fts -M").out());
        for (String command : List.of("routes", "routes --switches", "ibtracert 64 1", "ibtracert 1 64 -m " + group)) {
            Run live = run(command);
            assertThat(live.status()).isZero();
            assertThat(Run.of((command + files).split(" ", -1))
                            .withoutSimulatedWarning()
                            .withoutSource())
                    .isEqualTo(live.withoutSource());
        }
    }

    @Test
    void tablesSavedInPartProveNoFault() throws IOException {
        String files = " -i " + save("topology", run("ibnetdiscover").out())
                + " --tables " + save("unicast", run("dump_fts 0 20").out())
                + " --tables "
                + save("multicast", run("dump_fts -M -a 0xc010 0xc020").out());
        assertThat(run("routes" + files).out()).contains("0 unreachable, 1 unchecked");
        assertThat(run("ibtracert -m 0xc000 1 64" + files).err()).contains("table entry not available");
    }

    @Test
    void aLoopIsAFinding() {
        sim.set(SubnetFault.misrouted(sim.node("right"), new Lid(64), 3));
        Run trace = run("ibtracert 1 64");
        assertThat(trace.status()).isEqualTo(1);
        assertThat(trace.out().lines()).hasSize(4).noneMatch(line -> line.startsWith("To "));
        assertThat(trace.err().lines()).singleElement().asString().contains("routing loop");
        Run routes = run("routes");
        assertThat(routes.status()).isEqualTo(1);
        assertThat(routes.out()).contains("2 pairs: 1 unreachable", "routing loop at ");
    }

    @Test
    void tablesThatCouldNotBeAskedForShareOneWarning() {
        sim.set(MadFault.lost().matching(mad -> mad.managementClass().isSubnetManagement()));
        for (String command : List.of("dump_fts", "routes")) {
            Run run = run(command);
            assertThat(run.status()).isEqualTo(3);
            assertThat(run.err()).containsOnlyOnce("No table for switch").contains(" and 1 more. Cannot send SMPs");
        }
    }

    @Test
    void aMissedTableIsAFailureAndTheRestIsShown() {
        sim.set(MadFault.lost()
                .at(sim.node("right"))
                .matching(mad -> mad.attributeId() == LinearForwardingBlock.TYPE.id()));
        Run dump = run("dump_fts -n");
        assertThat(dump.status()).isEqualTo(3);
        assertThat(dump.out()).contains("(left)").doesNotContain("(right)");
        assertThat(dump.err())
                .contains("No table for switch " + sim.node("right").guid());
        Run routes = run("routes");
        assertThat(routes.status()).isEqualTo(3);
        assertThat(routes.out()).contains("0 unreachable, 2 unchecked");
    }

    @Test
    void aSilentDestinationKeepsItsEntryAndItsHops() {
        sim.set(NodeFault.silent(sim.node(64)));
        assertThat(run("ibroute 10").out()).contains("0x0040 004 : (unknown node and type)");
        Run trace = run("ibtracert -n 1 64");
        assertThat(trace.status()).isEqualTo(3);
        assertThat(trace.out().lines()).hasSize(3);
    }

    @Test
    void listsThePairsThatCrossACable() {
        assertThat(run("routes --crossing " + sim.node("left").guid() + " 4")
                        .out()
                        .lines())
                .hasSize(2);
        assertThat(run("routes --crossing " + sim.node("left").guid() + " 2").err())
                .contains("no cable");
    }

    @Test
    void tracesEachPairOfAFile() throws IOException {
        Run traces = run("ibtracert --ports-file " + save("pairs", "# pairs\r\n1 64\r\n\r\n 0x40\t10 # back\r\n"));
        assertThat(traces.out().lines().filter(line -> line.startsWith("To "))).hasSize(2);
        assertThat(run("ibtracert --ports-file " + save("pairs", "1 64\n7\n")).err())
                .contains("line 2");
    }

    @Test
    void everyCommandPrintsJson() throws IOException {
        assertThat(run("ibroute --json -n 10 64").out()).contains("\"entries\":[{\"lid\":64,\"port\":4}]");
        assertThat(JSON.std.mapFrom(run("ibroute --json -M 10").out())).containsKey("entries");
        assertThat((List<?>) JSON.std.mapFrom(run("dump_fts --json").out()).get("switches"))
                .hasSize(2);
        assertThat(JSON.std.mapFrom(run("ibtracert --json 1 64").out())).containsEntry("ending", "ARRIVED");
        assertThat(JSON.std.mapFrom(run("routes --json").out())).containsEntry("pairs", 2);
    }

    @Test
    void refusesBadUsageBeforeSendingAnything() {
        for (String command : List.of(
                "ibroute",
                "ibroute 10 9 5",
                "ibroute -M 10 5",
                "dump_fts x",
                "ibtracert 1",
                "ibtracert -m 5 1 64",
                "routes -i x")) {
            Run run = run(command);
            assertThat(run.status()).as(command).isEqualTo(2);
            assertThat(run.err().lines()).as(command).hasSize(1);
        }
        assertThat(sim.log().count()).isZero();
    }

    private Run run(String commandLine) {
        return Run.on(sim.host(), commandLine.split(" ", -1));
    }

    private Path save(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
