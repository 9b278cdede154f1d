package io.ibmad.oracles.pma;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.Fabric;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The library and the command beside the C perfquery, on values planted through ibsim's console. */
class PerfqueryOnIbsimTest {
    /** ibsim counts the MADs that cross a port, so the planted switch ports lead to a host that nobody asks. */
    private static final String TOPOLOGY = """
            Hca 1 "local"
            [1] "switch"[1]

            Hca 1 "far"
            [1] "switch"[2]

            Switch 6 "switch"
            [1] "local"[1]
            [2] "far"[1]
            """;

    private static final List<String> PLANTED = List.of(
            "PortCounters.SymbolErrorCounter=65535",
            "PortCounters.LinkErrorRecoveryCounter=2",
            "PortCounters.LinkDownedCounter=3",
            "PortCounters.PortRcvErrors=4",
            "PortCounters.PortRcvRemotePhysicalErrors=5",
            "PortCounters.PortRcvSwitchRelayErrors=6",
            "PortCounters.PortXmitDiscards=7",
            "PortCounters.PortXmitConstraintErrors=8",
            "PortCounters.PortRcvConstraintErrors=9",
            "PortCounters.LocalLinkIntegrityErrors=10",
            "PortCounters.ExcessiveBufferOverrunErrors=11",
            "PortCounters.VL15Dropped=12",
            "PortCounters.PortXmitData=4000000000",
            "PortCounters.PortXmitWait=14",
            "PortCountersExtended.PortXmitData=1234567890123",
            "PortCountersExtended.PortRcvData=16",
            "PortCountersExtended.PortXmitPkts=17",
            "PortCountersExtended.PortRcvPkts=18",
            "PortCountersExtended.PortUnicastXmitPkts=19",
            "PortCountersExtended.PortMultiCastRcvPkts=20",
            "PortRcvErrorDetails.PortLoopingErrors=21",
            "PortXmitDiscardDetails.PortNeighborMTUDiscards=22",
            "PortOpRcvCounters.PortOpRcvData=23",
            "PortFlowCtlCounters.PortRcvFlowPkts=24",
            "PortVLOpPackets.PortVLOpPackets3=25",
            "PortVLOpData.PortVLOpData9=26",
            "PortVLXmitFlowCtlUpdateErrors.PortVLXmitFlowCtlUpdateErrors5=2",
            "PortVLXmitWaitCounters.PortVLXmitWaitCounters7=27");

    private static Ibsim ibsim;
    private static String switchLid;

    /** The call of the README, with a fabric that is never closed. */
    static final class OneLine {
        public static void main(String[] args) {
            PerfCounters counters = Fabric.open("ibsim0").perfCounters(Integer.parseInt(args[0]), 2);
            for (Counter counter : Counter.values()) {
                System.out.println(counter.specName() + " " + counters.get(counter));
            }
        }

        private OneLine() {}
    }

    @BeforeAll
    static void start() {
        ibsim = Ibsim.ofText(TOPOLOGY, Map.of());
        switchLid = ibsim.tool("ibswitches").output().replaceAll("(?s).* lid (\\d+) .*", "$1");
        plant(2);
        plant(3);
    }

    @AfterAll
    static void stop() {
        if (ibsim != null) {
            ibsim.close();
        }
    }

    private static void plant(int port) {
        ibsim.console(PLANTED.stream()
                .map(value -> "PerformanceSet \"switch\"[" + port + "] " + value)
                .toArray(String[]::new));
    }

    private static String c(String arguments) {
        // libibmad reads QP1Dropped from VL15Dropped's bits. ibsim has no QP1Dropped.
        return ibsim.tool("perfquery", words(arguments)).output().replaceAll("(QP1Dropped:\\.+)\\d+", "$10");
    }

    private static String ours(String arguments) {
        return ibsim.ibmad(words("perfquery " + arguments)).output();
    }

    private static String[] words(String arguments) {
        return arguments.replace("SWITCH", switchLid).split(" ", 0);
    }

    private static String withoutTraffic(String dump) {
        return dump.replaceAll("(Port\\w*(Xmit|Rcv)(Data|Pkts):\\.+)\\d+", "$1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SWITCH 2",
                "-x -C ibsim0 -P 1 -t 500 SWITCH 2",
                "-a SWITCH 2,3",
                "-x -a SWITCH 2-4",
                "-l SWITCH 2-4",
                "-E SWITCH 2",
                "-D SWITCH 2",
                "--oprcvcounters SWITCH 2",
                "--flowctlcounters SWITCH 2",
                "--vloppackets SWITCH 2",
                "--vlopdata SWITCH 2",
                "--vlxmitflowctlerrors SWITCH 2",
                "--vlxmitcounters SWITCH 2"
            })
    void printsWhatTheCToolPrints(String arguments) {
        assertThat(ours(arguments))
                .isEqualTo(c(arguments))
                .containsPattern("(Errors|Data|Pkts|Discards|Packets|Wait)\\d*:\\.+[1-9]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-L", "-a SWITCH", "-a -l SWITCH", "-a 1"})
    void printsTheSameForPortsThatTheQueryItselfCrosses(String arguments) {
        assertThat(withoutTraffic(ours(arguments))).isEqualTo(withoutTraffic(c(arguments)));
    }

    @Test
    void resetsWhatTheCToolResets() {
        plant(5);
        plant(6);
        for (String reset : List.of("-R SWITCH %d 0x0005", "-r SWITCH %d")) {
            ours(reset.formatted(5));
            c(reset.formatted(6));
            assertThat(c("SWITCH 5").replaceAll("(port |PortSelect:\\.+)5", "$16"))
                    .isEqualTo(c("SWITCH 6"))
                    .containsPattern("LinkDownedCounter:\\.+0\n");
        }
    }

    @Test
    void theOneLineCallGivesTheWidestValuesUnderAPlainIbsimRun() {
        Command java = Command.java(OneLine.class, switchLid);
        String output = ibsim.attach(Command.tool("ibsim-run", java.words().toArray(String[]::new)))
                .with(Map.of("LD_PRELOAD", ""))
                .run()
                .output();
        String extended = c("-x SWITCH 2");
        String basic = c("SWITCH 2");
        assertThat(output)
                .contains("SymbolErrorCounter 65535+\n", "QP1Dropped unsupported\n", "PortXmitData 1234567890123\n");
        assertThat(output.lines().filter(line -> !line.contains("unsupported")))
                .hasSize(21)
                .allSatisfy(line -> {
                    String name = line.substring(0, line.indexOf(' '));
                    assertThat(extended.contains(name + ":") ? extended : basic)
                            .containsPattern(line.replace("+", "").replace(" ", ":\\.+") + "\n");
                });
    }

    @Test
    void theCommandWorksUnderAPlainIbsimRun() {
        Command command = Command.ibmad("perfquery", switchLid, "2");
        assertThat(ibsim.attach(Command.tool("ibsim-run", command.words().toArray(String[]::new)))
                        .with(Map.of("LD_PRELOAD", ""))
                        .run()
                        .output())
                .isEqualTo(c("SWITCH 2"));
    }
}
