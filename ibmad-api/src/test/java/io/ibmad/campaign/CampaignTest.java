package io.ibmad.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs a {@link Round} and {@link Outages} for each seed. A round has random windows, timeouts and attempts; a quarter
 * of them close the fabric in mid-flight, and a quarter remove its adapter. The {@link Witness} checks the windows, the
 * read-only guard and closing on every MAD, and follows numbered Gets through their attempts. At the end every node must
 * answer again, the window must fill completely, and no thread may be left.
 */
class CampaignTest {
    private final Map<String, Long> tally = new ConcurrentSkipListMap<>();

    @Test
    void aFewSeeds() {
        run(0, 8);
        assertThat(tally)
                .as("the faults must bite")
                .containsKeys(
                        "succeeded",
                        "CallInterruptedException",
                        "CancellationException",
                        "FabricClosedException",
                        "MadTimeoutException",
                        "PortUnavailableException",
                        "ReadOnlyException",
                        "rates",
                        "ports FAILED",
                        "ports NOT_ASKED",
                        "healthy reports",
                        "reports with faults",
                        "incomplete reports");
    }

    /** A LID comes back in mid-sweep; a hung host gets another LID; a device takes a LID, answers and dies. */
    @ParameterizedTest
    @ValueSource(longs = {204, 632, 100})
    void rareOutages(long seed) {
        new Outages(seed, tally).run();
    }

    @Test
    @Tag("slow")
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void manySeeds() {
        run(Long.getLong("campaign.first", 0), Integer.getInteger("campaign.seeds", 1000));
        System.out.println(tally);
    }

    private void run(long first, int seeds) {
        SoftAssertions failures = new SoftAssertions();
        for (long seed = first; seed < first + seeds; seed++) {
            try {
                if (!Boolean.getBoolean("campaign.outagesOnly")) {
                    new Round(seed, tally).run();
                }
                new Outages(seed, tally).run();
            } catch (InterruptedException | RuntimeException | AssertionError e) {
                failures.fail("seed " + seed + ": " + e, e);
            }
        }
        failures.assertAll();
    }
}
