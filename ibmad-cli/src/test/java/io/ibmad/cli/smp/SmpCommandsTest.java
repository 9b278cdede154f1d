package io.ibmad.cli.smp;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.link.LinkWidth;
import io.ibmad.mad.Method;
import io.ibmad.testkit.CableFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.device.DeviceProfile;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What ibsim cannot show: keys, combined routes, XDR, refusals and JSON. */
class SmpCommandsTest {
    private final SimulatedFabric sim = SimulatedFabric.builder()
            .devices(DeviceProfile.XDR)
            .addAdapter("here")
            .lid(1)
            .addSwitch("leaf", 4)
            .lid(2)
            .addAdapter("there")
            .lid(3)
            .cable("here", 1, "leaf", 1)
            .cable("leaf", 2, "there", 1)
            .build();

    private Run run(String line) {
        return Run.on(sim.host(), line.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smpquery -c pi 2 0,2 1       | # Port info: Lid 2 DR path slid 1; dlid 65535; 0,2 port 1
            smpquery -x pi 2 2           | LinkSpeedExtActive2:.............212.5 Gbps
            smpquery pie 2 2             | # Port info Extended: Lid 2 port 2
            ibportstate 2 2              | # Port info: Lid 2 DR path slid 1; dlid 65535; 0,2 port 1
            smpquery --json ni 2         | "NodeType":"Switch","NumPorts":4
            smpquery --json nd 3         | {"description":"there","name":"there"}
            smpquery --json pi 1         | "Capabilities":["SM",
            smpquery --json pkeys 3      | ["0xffff","0x0000"
            smpquery --json sl2vl 3      | [[0,
            smpquery --json vlarb 2 1    | {"low":[{"lane":0,"weight":
            smpdump --json 3 0x10        | {"attribute":16,"modifier":0,"data":"746865726500
            sminfo --json                | "state":"Master"
            ibportstate --json 2 2       | "width":"4x","speed":"XDR","dataBitsPerSecond":800000000000
            ibportstate --json 2 2 off   | "PortPhysicalState":"Disabled"
            """)
    void prints(String line, String expected) {
        Run run = run(line);
        assertThat(run.err()).isEmpty();
        assertThat(run.out()).contains(expected);
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"smpquery pi 3", "smpquery --json pi 3", "smpdump 3 0x15", "ibportstate 3 1"})
    void theKeyShowsOnlyOnRequest(String line) {
        sim.set(NodeFault.mKeyProtected(sim.node("there"), 0xfeed, 2));
        assertThat(run(line + " -y 0xfeed").out()).isNotEmpty().doesNotContain("feed");
        assertThat(run(line + " -y 0xfeed -K").out()).contains("feed");
        assertThat(run(line).status()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smpquery nonsense 2            | no operation 'nonsense'
            smpquery pi 2 1 1              | only one port
            smpquery -c pi 2               | needs a LID and a route
            smpquery -D pi 1,2             | must start with 0
            smpdump 2 0x10000              | attribute ID
            smpdump 2 0x15 0x100000000     | 32 bits
            sminfo 1 9                     | modifier
            ibportstate 2 2 disable enable | cannot be combined
            ibportstate 2 2 width 32       | width
            ibportstate 2 2 disable speed  | needs a value
            """)
    void badUsageSendsNothing(String line, String reason) {
        Run run = run(line);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(reason).hasLineCount(1);
        assertThat(sim.log().count()).isZero();
    }

    @Test
    void sminfoWithAModifierSendsASetAndReportsItsRefusal() {
        assertThat(run("sminfo -p 3 1 4").status()).isEqualTo(3);
        assertThat(sim.log().count(Method.SET)).isOne();
    }

    @Test
    void cuttingOnesOwnPathTakesForce() {
        assertThat(run("ibportstate 2 1 disable").err()).contains("enters the node by this port");
        assertThat(run("ibportstate 2 1 enable").out()).contains("already");
        assertThat(sim.log().count(Method.SET)).isZero();
        run("ibportstate --force 2 1 disable");
        assertThat(sim.node("leaf").port(1).link()).hasToString("Down/Disabled");
    }

    @Test
    void aLinkBelowWhatBothEndsEnableIsPointedOut() {
        sim.set(CableFault.degraded(sim.node("leaf").port(2), LinkWidth.X1));
        sim.advance(Duration.ofSeconds(10));
        assertThat(run("ibportstate 2 2").err()).contains("runs at 1x, but both ports have 4x enabled");
    }

    @Test
    void aDescriptionCannotSteerTheTerminal() {
        sim.node("there").setDescription("a\u001b[2Jb");
        assertThat(run("smpquery nd 3").out() + run("smpdump -s 3 16").out())
                .contains("2Jb")
                .doesNotContain("\u001b");
    }

    @Test
    void aFailureNamesTheModifier() {
        assertThat(run("smpquery pi 2 9").err()).contains("Cannot get PortInfo of LID 2 with modifier 0x9:");
    }

    @Test
    void theLastKindOfAddressWins() {
        assertThat(run("ibportstate -G -D 0 1"))
                .isEqualTo(run("ibportstate -D 0 1"))
                .matches(run -> run.status() == 0);
    }
}
