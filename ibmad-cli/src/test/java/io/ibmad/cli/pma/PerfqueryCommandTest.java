package io.ibmad.cli.pma;

import static io.ibmad.pma.Counter.LINK_DOWNED;
import static io.ibmad.pma.Counter.SYMBOL_ERRORS;
import static io.ibmad.pma.Counter.XMIT_PACKETS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.failure.MadStatus;
import io.ibmad.mad.Method;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.detail.PortRsFecCounters;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.testkit.device.DeviceProfile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PerfqueryCommandTest {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(8);
    private final SimulatedNode leaf = sim.switches().getFirst();

    private Run perfquery(String arguments) {
        return Run.on(
                sim.host(), ("perfquery " + arguments.replace("LEAF", leaf.lid().toString())).split(" ", -1));
    }

    @Test
    void theBuiltInFabricNeedsNoHardware() {
        Run run = Run.of("--sim", "perfquery", "2", "1");
        assertThat(run.out()).startsWith("# Port counters: Lid 2 port 1").containsPattern("PortXmitPkts:\\.+[1-9]");
        assertThat(run.status()).isZero();
    }

    @Test
    void jsonTellsUnsupportedFromZero() {
        leaf.setProfile(DeviceProfile.SDR.withGarbage());
        assertThat(perfquery("LEAF 1").out()).contains("PortXmitWait:....................0\n");
        assertThat(perfquery("--json LEAF 1").out()).contains("\"SymbolErrorCounter\":0", "\"PortXmitWait\":null");
        assertThat(sim.log().count(Method.SET)).isZero();
    }

    @Test
    void aSumSticksAtTheCountersTop() {
        leaf.setProfile(DeviceProfile.SDR);
        leaf.port(1).setCounter(LINK_DOWNED, 200);
        leaf.port(2).setCounter(LINK_DOWNED, 200);
        assertThat(perfquery("-a LEAF").out()).contains("port 255").containsPattern("LinkDownedCounter:\\.+255\n");
    }

    @Test
    void aResetMaskMeansExactlyItsBits() {
        leaf.port(1).setCounter(SYMBOL_ERRORS, 5);
        leaf.port(1).setCounter(XMIT_PACKETS, 6);
        assertThat(perfquery("-x -r LEAF 1 0x4").out()).containsPattern("PortXmitPkts:\\.+6\n");
        assertThat(perfquery("-x LEAF 1").out())
                .containsPattern("PortXmitPkts:\\.+0\n")
                .containsPattern("SymbolErrorCounter:\\.+5\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 1",
                "49152 1",
                "0x 1",
                "2 256",
                "2 ,",
                "2 3-1",
                "2 1-999",
                "-t 0 2 1",
                "-P 999 2 1",
                "-R 2 1 0",
                "-R 2 1 0x1000000",
                "--nope",
                "2 1 2 3"
            })
    void badUsageIsOneLineAndSendsNothing(String arguments) {
        Run run = perfquery(arguments);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("ibmad: ").hasLineCount(1);
        assertThat(sim.log().count()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"999 1", "LEAF 200", "-C nosuch 2 1"})
    void aFabricFailureIsOneLineAndStatus3(String arguments) {
        Run run = perfquery(arguments);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).startsWith("ibmad: Cannot ").hasLineCount(1);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-T -a LEAF", "-T -a LEAF 1-2"})
    void errorCorrectionCountersAddUpInTheirOwnLayout(String arguments) {
        leaf.port(1).setCounter(PortRsFecCounters.CORRECTABLE_BLOCKS, 5);
        leaf.port(2).setCounter(PortRsFecCounters.CORRECTABLE_BLOCKS, 6);
        assertThat(perfquery(arguments).out())
                .contains("RS-FEC")
                .containsPattern("PortFECCorrectableBlock\\w+:\\.+11\n");
    }

    @Test
    void samplingControlsAreNeitherAddedUpNorReset() {
        Run run = perfquery("-c -r -a LEAF 1-2");
        assertThat(run.out()).contains("port 1\n", "port 2\n");
        assertThat(run.err()).contains("nothing is reset");
        assertThat(sim.log().count(Method.SET)).isZero();
    }

    @Test
    void aZeroThatIsNoReadingIsNamedOnce() {
        assertThat(perfquery("-l LEAF 1-3").err()).isEmpty();
        leaf.setProfile(DeviceProfile.SDR);
        Run run = perfquery("-l LEAF 1-3");
        assertThat(run.err())
                .contains("does not count QP1Dropped or PortXmitWait")
                .hasLineCount(1);
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"-r -l LEAF 1-3", "-r -a LEAF 1-3", "-r -a -l LEAF", "-r -R -x LEAF 1,2,3, 0xffffffffffffffff"})
    void aPortThatWasNotShownIsNotReset(String arguments) {
        for (int port = 1; port <= 3; port++) {
            leaf.port(port).setCounter(SYMBOL_ERRORS, 10 + port);
        }
        sim.set(MadFault.refused(MadStatus.INVALID_FIELD)
                .matching(mad -> mad.method().equals(Method.GET)
                        && mad.data(PortCounters.TYPE).portSelect() == 2)
                .times(1));
        Run run = perfquery(arguments);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).containsPattern("SymbolErrorCounter:\\.+(13|24)\n");
        assertThat(perfquery(arguments.contains("-x") ? "-x LEAF 1-3" : "LEAF 1-3")
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("Symbol")))
                .map(line -> line.replaceAll("\\D", ""))
                .containsExactly("0", "12", "0");
    }

    @Test
    void aMaskDoesNotResetWhatTheAgentDoesNotShow() {
        leaf.setProfile(DeviceProfile.QDR);
        leaf.port(1).setCounter(SYMBOL_ERRORS, 5);
        assertThat(perfquery("-x -r LEAF 1 0x10000").out()).doesNotContain("Symbol");
        assertThat(sim.log().count(Method.SET)).isZero();
    }

    @Test
    void theLastKindOfAddressWins() {
        assertThat(perfquery("-G -L 2 1")).isEqualTo(perfquery("2 1"));
        assertThat(perfquery("-L -G " + sim.node(2).port(1).guid() + " 1")).isEqualTo(perfquery("2 1"));
    }

    @Test
    void aResetWithoutAMaskClearsTheWholeAttribute() {
        leaf.port(1).setCounter(PortRsFecCounters.CORRECTABLE_BLOCKS, 5);
        assertThat(perfquery("-T -r LEAF 1").out()).containsPattern("PortFECCorrectableBlock\\w+:\\.+5\n");
        assertThat(perfquery("-T LEAF 1").out()).containsPattern("PortFECCorrectableBlock\\w+:\\.+0\n");
    }
}
