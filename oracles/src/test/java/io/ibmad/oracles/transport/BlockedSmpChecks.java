package io.ibmad.oracles.transport;

import static io.ibmad.oracles.transport.Guest.cTool;
import static io.ibmad.oracles.transport.Guest.control;
import static io.ibmad.oracles.transport.Guest.ibmad;
import static io.ibmad.oracles.transport.Guest.launch;
import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.oracles.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The command on a host that may send no SMPs. {@link RealDriverTest} runs these in the emulated machine. */
final class BlockedSmpChecks {
    private static final int LINKED_PORTS = 32;
    private static final Pattern ROW_WITH_RATES = Pattern.compile("(.* \\d+)( +\\d+\\.\\d){5}");
    private static final String REFUSED = "virtual function or a secure host";
    private static final String DROPPED = "This host may block SMPs";

    /** A dropped SMP costs three timeouts, so this is less patient than the other checks. */
    private static final String TIMEOUT = " -t 3000";

    @AfterEach
    void letSmpsPass() {
        control("smps", "pass");
    }

    @Test
    void aRefusedSmpNamesItsCause() {
        control("smps", "refuse");
        for (String line : List.of("smpquery -D nodeinfo 0", "smpquery nodeinfo 3")) {
            Result result = ibmad(line);
            assertThat(result.status()).isEqualTo(3);
            assertThat(result.err()).contains(REFUSED).hasLineCount(1);
        }
    }

    @Test
    void whereSmpsAreRefusedRatesAndHealthTryOnlyOneEach() throws IOException, InterruptedException {
        control("smps", "refuse");
        long before = refusalsLogged();
        assertRatesOfEveryPort(REFUSED);
        assertThat(refusalsLogged()).isEqualTo(before + 1);
        assertHealthIsIncomplete(REFUSED);
        assertThat(refusalsLogged()).isEqualTo(before + 2);
    }

    @Test
    void whereSmpsAreDroppedRatesGoOnAndNoSwitchIsBlamed() throws IOException, InterruptedException {
        control("smps", "drop");
        assertRatesOfEveryPort(DROPPED);
        assertHealthIsIncomplete(DROPPED);
    }

    /** A busy host makes replies too late to give a rate, so tables are read until each port has had one. */
    private static void assertRatesOfEveryPort(String cause) throws IOException, InterruptedException {
        Path errors = Files.createTempFile("counters", ".err");
        Process counters = new ProcessBuilder(Guest.archive("counters --interval 5 --count 30" + TIMEOUT)
                        .words())
                .redirectError(errors.toFile())
                .start();
        try {
            Stream<String> portsWithRates = counters.inputReader()
                    .lines()
                    .map(ROW_WITH_RATES::matcher)
                    .filter(Matcher::matches)
                    .map(row -> row.group(1).replaceAll(" +", " "))
                    .distinct();
            assertThat(portsWithRates.limit(LINKED_PORTS).toList())
                    .as(Files.readString(errors))
                    .hasSize(LINKED_PORTS);
        } finally {
            counters.destroy();
            counters.waitFor();
        }
        assertThat(Files.readString(errors)).containsOnlyOnce(cause);
    }

    /** The firmware is left out because ibsim's nodes never answer in the vendor's class. */
    private static void assertHealthIsIncomplete(String cause) {
        Result result = launch("health --skip firmware" + TIMEOUT);
        System.out.print(result.out() + result.err());
        assertThat(result.out()).contains("14 nodes", "0 errors, 0 warnings", "managers");
        assertThat(result.out() + result.err()).containsOnlyOnce(cause);
        assertThat(result.status()).isEqualTo(3);
    }

    private static long refusalsLogged() {
        return cTool("dmesg")
                .lines()
                .filter(line -> line.contains("refused an SMP"))
                .count();
    }
}
