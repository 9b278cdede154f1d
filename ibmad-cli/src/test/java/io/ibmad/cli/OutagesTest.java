package io.ibmad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Lid;
import io.ibmad.smp.NodeDescription;
import io.ibmad.smp.PortInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.SubnetFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The exit rule, and that what can be read is shown, when much of the fabric is dead or dies during a command. */
class OutagesTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(100);
    private final SimulatedNode leaf = sim.node("leaf0000");

    @TempDir
    private Path folder;

    private Run run(String commandLine) {
        return Run.on(
                sim.host(), commandLine.replace("LEAF", leaf.lid().toString()).split(" ", -1));
    }

    /** Loses every MAD after the first so many. */
    private void dieAfter(long mads) {
        AtomicLong left = new AtomicLong(mads);
        sim.set(MadFault.lost().matching(_ -> left.decrementAndGet() < 0));
    }

    private void silenceOtherLeaves() {
        sim.switches().stream()
                .filter(node ->
                        node.description().startsWith("leaf") && !node.guid().equals(leaf.guid()))
                .forEach(node -> sim.set(NodeFault.silent(node)));
    }

    private Path reference() {
        Path file = folder.resolve("reference");
        assertThat(run("ibnetdiscover " + file).status()).isZero();
        return file;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibnetdiscover",
                "ibhosts",
                "ibswitches",
                "ibnodes",
                "iblinkinfo",
                "dump_fts",
                "routes",
                "ibroute LEAF"
            })
    void withMostLeavesDeadTheRestIsShownAndTheStatusIs3(String command) {
        silenceOtherLeaves();
        Run run = run(command);
        assertThat(run.out()).containsAnyOf("node00001", "leaf0000", " 0 unreachable");
        assertThat(run.err()).startsWith("ibmad: ");
        assertThat(run.status()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "ibnetdiscover, true",
        "ibhosts, true",
        "ibswitches, true",
        "ibnodes, true",
        "ibrouters, false",
        "iblinkinfo, true",
        "dump_fts, false",
        "routes, true",
        "ibroute LEAF, true",
        "ibtracert 1 100, true",
        "perfquery -a -l LEAF, true",
        "perfquery -a LEAF 1-9, true",
        "ibportstate LEAF 2, true",
        "ibportstate --json LEAF 2, true",
        "saquery -s, true",
        "saquery, false",
        "smpquery pkeys 2, false",
        "smpdump 2 0x11, false",
        "ibaddr 2, false",
        "sminfo, false",
        "ibccquery ci 2, false",
        "vendstat -N 2, false"
    })
    void aFabricThatDiesInMidRunNeverGivesStatus0(String command, boolean showsAPart) {
        Run whole = run(command);
        assertThat(whole.status()).isZero();
        long mads = sim.log().count();
        dieAfter(mads * 2 / 3);
        Run run = run(command);
        assertThat(run.status()).as(run.err()).isEqualTo(3);
        assertThat(run.err()).startsWith("ibmad: ").doesNotContain("Unexpected");
        if (showsAPart) {
            assertThat(run.out()).isNotEmpty();
        }
    }

    @Test
    void ibnetverifyFindsDeadLeaves() {
        Path reference = reference();
        silenceOtherLeaves();
        Run run = run("ibnetverify -f " + reference);
        assertThat(run.out()).contains("Node silent").doesNotContain("missing");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void ibnetverifyCallsAGapWithNoDifferenceIncomplete() {
        Path reference = reference();
        sim.set(MadFault.lost().at(sim.node(7)).matching(mad -> mad.attributeId() == NodeDescription.TYPE.id()));
        Run run = run("ibnetverify -f " + reference);
        assertThat(run.out()).contains("Differences: 0");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void ibnetverifyKeepsItsComparisonWhenTheCountersDie() {
        Path reference = reference();
        long discovery = sim.log().count();
        dieAfter(discovery + 20);
        Run run = run("ibnetverify -f " + reference);
        assertThat(run.out()).contains("Differences: 0", "not all counters could be read");
        assertThat(run.err()).hasLineCount(21).contains("more ports were not read");
        assertThat(run.status()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ibnetdiscover ", "ibnetdiscover -p "})
    void aPortThatWasNotReadIsSavedAsUnknown(String save) {
        Path reference = reference();
        Path file = folder.resolve("partial");
        sim.set(MadFault.lost()
                .at(leaf)
                .matching(mad ->
                        mad.attributeId() == PortInfo.TYPE.id() && (mad.header().attributeModifier() & 0xff) == 5));
        assertThat(run(save + file).status()).isEqualTo(3);
        Run saved = run("ibnetverify -f " + reference + " -i " + file);
        assertThat(saved.out()).startsWith("Node silent: \"node00004").contains("Differences: 1");
        assertThat(saved.err()).contains("port 5 was not read, state unknown");
        assertThat(run("iblinkinfo -d -G " + leaf.port(0).guid() + " -i " + file)
                        .out())
                .doesNotContain("   5[");
        assertThat(run(save + "-i " + file).out()).containsOnlyOnce("port 5 was not read");
    }

    @Test
    void aLidThatWasNotReadIsNoMissingLid() {
        sim.set(MadFault.lost().at(sim.node(7)).matching(mad -> mad.attributeId() == PortInfo.TYPE.id()));
        Run run = run("routes");
        assertThat(run.out()).contains(" 0 unreachable").doesNotContain("without a LID");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void aLostRouteOutranksPairsThatCouldNotBeTraced() throws IOException {
        sim.set(SubnetFault.misrouted(leaf, new Lid(3), 2));
        sim.set(NodeFault.silent(sim.node(50)));
        Run run = run("ibtracert --ports-file " + Files.writeString(folder.resolve("pairs"), "50 1\n1 3\n1 50\n1 4\n"));
        assertThat(run.out().lines().filter(line -> line.startsWith("From "))).hasSize(3);
        assertThat(run.err()).hasLineCount(3);
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void sminfoSaysThatANodeRunsNoManager() {
        assertThat(run("sminfo 2"))
                .matches(run -> run.status() == 3 && run.err().contains("no subnet manager runs there"));
        sim.set(NodeFault.silent(sim.node(2)));
        assertThat(run("sminfo 2").err()).contains("no answer");
    }
}
