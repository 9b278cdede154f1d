package io.ibmad.oracles.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The health check on a fabric that others simulate, and ibqueryerrors beside the C tool. */
class HealthOnIbsimTest {
    private static final String FAULTY = """
            Hca 1 "local"
            [1] "left"[1]

            Hca 2 "noisy"
            [1] "left"[2]
            [2] "right"[2]

            Hca 1 "narrow"
            [1] "right"[1] w=1

            Hca 1 "mute"
            [1] "right"[3]

            Switch 8 "left"
            [1] "local"[1]
            [2] "noisy"[1]
            [7] "right"[8]

            Switch 8 "right"
            [1] "narrow"[1] w=1
            [2] "noisy"[2]
            [3] "mute"[1]
            [8] "left"[7]
            """;

    @AutoClose
    private static Ibsim ibsim;

    @BeforeAll
    static void start() throws IOException {
        ibsim = Ibsim.ofText(FAULTY, Map.of());
        Files.writeString(
                ibsim.directory().resolve("limits"), "# ours\n\nPortRcvErrors=0x20\nSymbolErrorCounter=700\n");
        plant();
    }

    private static void plant() {
        ibsim.console(
                "PerformanceSet \"left\"[7] PortCounters.SymbolErrorCounter=700",
                "PerformanceSet \"left\"[7] PortCounters.PortXmitWait=14",
                "PerformanceSet \"left\"[2] PortCounters.PortRcvSwitchRelayErrors=6",
                "PerformanceSet \"left\"[2] PortCounters.SymbolErrorCounter=3",
                "PerformanceSet \"left\"[5] PortCounters.LinkDownedCounter=3",
                "PerformanceSet \"right\"[8] PortCounters.PortRcvErrors=33",
                "PerformanceSet \"right\"[1] PortCounters.VL15Dropped=2",
                "PerformanceSet \"noisy\"[2] PortCounters.PortXmitDiscards=7",
                "PerformanceSet \"noisy\"[2] PortXmitDiscardDetails.PortInactiveDiscards=5",
                "PerformanceSet \"noisy\"[2] PortCountersExtended.PortXmitData=1234567890123");
    }

    @Test
    void aHealthyFatTreeGivesNoWarning() {
        try (Ibsim healthy = Ibsim.fatTree(16, 8, Map.of())) {
            Result result = healthy.ibmad("health", "--routes", "--interval", "0.05");
            // The nodes of ibsim ignore the vendor's class, so their firmware goes unread.
            assertThat(result.status()).as(result.out()).isEqualTo(3);
            assertThat(healthy.ibmad("health", "--skip", "phy,firmware").status())
                    .isZero();
            assertThat(result.out())
                    .contains("32 links: 0 errors, 0 warnings, 3 notes;")
                    .containsPattern("firmware +not run")
                    .containsPattern("growth +ok")
                    .containsPattern("routes +ok +240 host pairs");
            assertThat(healthy.tool("sminfo").output())
                    .as("OpenSM has survived")
                    .contains("SMINFO_MASTER");
        }
    }

    @Test
    void aScopeHoldsOnlyItsOwnFaults() {
        Result local = ibsim.ibmad("health", "--local");
        assertThat(local.out()).containsPattern("ibsim0 port 1 +ok +4x SDR to left port 1");
        assertThat(local.status()).isZero();
        assertThat(ibsim.ibmad("health", "--hosts", "local,mute", "--only", "links,errors")
                        .out())
                .contains("corrupting data\n  where  left port 7 <-> right port 8\n")
                .containsPattern("hosts +ok +2 hosts and 3 links")
                .doesNotContain("narrow");
    }

    @Test
    void eachPlantedFaultIsFoundOnItsCable() {
        ibsim.console("Error \"mute\" 100");
        Result result = ibsim.ibmad("health");
        ibsim.console("Error \"mute\" 0");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .contains("does not answer\n  where  right port 3\n")
                .contains("instead of 4x SDR\n  where  right port 1 <-> narrow port 1\n")
                .contains("corrupting data\n  where  left port 7 <-> right port 8\n")
                .contains(": 1 error, 2 warnings");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-r",
                "--threshold-file limits -c -s VL15Dropped,PortXmitWait",
                "--data --switch",
                "--counters --ca -r",
                "-D 0,1,7 --skip-sl",
                "--router"
            })
    void ibqueryerrorsPrintsWhatTheCToolDoes(String arguments) {
        Result theirs = ibsim.tool("ibqueryerrors", arguments.split(" ", -1));
        Result ours = ibsim.ibmad(("ibqueryerrors " + arguments).split(" ", -1));

        assertThat(blocks(ours)).isEqualTo(blocks(theirs));
        assertThat(ours.status()).isEqualTo(theirs.status());
    }

    @Test
    void ibqueryerrorsShowsDetailsAndClears() {
        String guid = ibsim.tool("ibqueryerrors").out().replaceAll("(?s).*\"noisy\"\n +GUID (\\w+).*", "$1");
        assertThat(ibsim.ibmad("ibqueryerrors", "-G", guid, "--details", "-k").out())
                .contains("[PortXmitDiscards == 7] [PortInactiveDiscards == 5]", "1 nodes checked");
        assertThat(ibsim.tool("ibqueryerrors").out()).contains("\"left\"").doesNotContain("noisy");
        plant();
    }

    /** The nodes' blocks in one order. Each tool's own MADs add to the traffic, so only large counts are compared. */
    private static List<String> blocks(Result result) {
        String text = result.out()
                .replaceAll("((?:Data|Pkts) == )\\d{1,7} \\([^)]*\\)", "$1few")
                .replaceAll("(Data == \\d{7})\\d+", "$1");
        return Stream.of(text.split("(?=Errors for|Data Counters for|\n## Summary)"))
                .sorted()
                .toList();
    }
}
