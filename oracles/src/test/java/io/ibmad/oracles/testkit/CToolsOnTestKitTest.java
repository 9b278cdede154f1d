package io.ibmad.oracles.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.cli.Main;
import io.ibmad.file.TextFile;
import io.ibmad.forwarding.ForwardingFile;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.oracles.support.Result;
import io.ibmad.pma.Counter;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.PlantedFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SubnetFault;
import io.ibmad.topology.Topology;
import io.ibmad.topology.diff.Difference;
import io.ibmad.topology.file.TopologyFile;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tools of infiniband-diags see the test kit's faults, and see them as ibmad does. */
class CToolsOnTestKitTest {
    private final SimulatedFabric sim =
            SimulatedFabric.builder().fatTree(12, 8).realTime().build();
    private final SimulatedNode leaf = sim.node("leaf0001");

    @AutoClose
    private ServedFabric served;

    @BeforeEach
    void serve(@TempDir Path directory) {
        served = new ServedFabric(sim, directory);
    }

    @Test
    void ibnetdiscoverSeesPulledNarrowAndSlowCablesAndAHostThatIsOff() {
        Topology healthy = sim.topology();
        sim.set(CableFault.pulled(leaf.port(5)));
        sim.set(CableFault.degraded(leaf.port(6), LinkWidth.X1));
        sim.set(CableFault.degraded(leaf.port(7), LinkSpeed.EDR));
        sim.set(NodeFault.switchedOff(sim.node(12)));

        Topology theirs = TopologyFile.read(TextFile.of("C", theirs("ibnetdiscover")));

        assertThat(Difference.between(healthy, theirs)).hasSize(4);
        try (Fabric fabric = Fabric.open(sim.port())) {
            assertThat(Difference.between(healthy, theirs))
                    .hasToString(Difference.between(healthy, fabric.discover()).toString());
        }
    }

    @Test
    void perfqueryReadsWideCountersAndResetsThem() {
        sim.node(7).port(1).setCounter(Counter.XMIT_DATA_WORDS, 5_000_000_000_000L);

        String theirs = theirs("perfquery", "-x", "7", "1");

        assertThat(theirs).containsPattern("PortXmitData:\\.+5000000000000\n");
        assertThat(ours("perfquery", "-x", "7", "1").lines().skip(1))
                .startsWith(theirs.lines().skip(1).toArray(String[]::new));
        theirs("perfquery", "-x", "-R", "7", "1");
        assertThat(sim.node(7).port(1).counter(Counter.XMIT_DATA_WORDS)).isZero();
    }

    /** The 64-bit PortXmitWait lies in the bytes that ibsim's library loses. */
    @Test
    void ibqueryerrorsReportsThePlantedErrorsAndNoOthers() {
        leaf.port(6).setCounter(Counter.SYMBOL_ERRORS, 4_812);
        sim.node(3).port(1).setCounter(Counter.XMIT_WAIT, 77);
        sim.set(CableFault.pulled(sim.node(12).port(1))).close();
        sim.subnetManager().sweep();

        Result theirs = served.tool("ibqueryerrors").run();

        assertThat(theirs.status()).isOne();
        assertThat(theirs.out())
                .contains(
                        "port 6: [SymbolErrorCounter == 4812]",
                        "port 1: [PortXmitWait == 77]",
                        "port 4: [LinkDownedCounter == 1]",
                        "4 ports have errors");
        // Only a 64-bit counter is printed again in brackets, with a unit.
        assertThat(ours("ibqueryerrors").replaceAll(" \\([\\d.]+K?\\)", "").lines())
                .containsExactlyInAnyOrderElementsOf(theirs.out().lines().toList());
    }

    @Test
    void dumpFtsSeesAWrongEntry() {
        sim.set(SubnetFault.misrouted(leaf, new Lid(12), 2));

        var theirs = ForwardingFile.read(TextFile.of("C", theirs("dump_fts")));

        assertThat(theirs.unicast(leaf.guid()).orElseThrow().exitPort(12)).isEqualTo(2);
        assertThat(theirs).isEqualTo(ForwardingFile.read(TextFile.of("ibmad", ours("dump_fts"))));
    }

    @Test
    void aLostMadIsRetried() {
        PlantedFault loss = sim.set(MadFault.lost().at(leaf).times(1));

        assertThat(theirs("smpquery", "nodedesc", String.valueOf(leaf.lid().value())))
                .contains("leaf0001");
        assertThat(loss.strikes()).isOne();
    }

    @Test
    void aTableThatDoesNotFitIsRefusedAndNotCut() {
        Result all = served.tool("saquery", "NodeRecord").run();

        assertThat(all.out()).isEmpty();
        assertThat(all.err()).contains("NO_RESOURCES");
        assertThat(served.tool("saquery", "-p").run().err()).contains("NO_RESOURCES");
        assertThat(theirs("saquery", "NodeRecord", "7")).contains("node00006 mlx5_0");
    }

    @Test
    void simHostChoosesTheNode() {
        Map<String, String> elsewhere = Map.of("SIM_HOST", "node00006 mlx5_0");

        assertThat(served.tool("ibstat").with(elsewhere).run().output()).contains("Base lid: 7\n");
        assertThat(served.tool("ibstat")
                        .with(Map.of("SIM_HOST", "absent"))
                        .run()
                        .status())
                .isNotZero();
    }

    private String theirs(String program, String... arguments) {
        return served.tool(program, arguments).run().output();
    }

    private String ours(String... arguments) {
        StringWriter out = new StringWriter();
        Main.run(sim.host(), new PrintWriter(out), new PrintWriter(out), arguments);
        return out.toString();
    }
}
