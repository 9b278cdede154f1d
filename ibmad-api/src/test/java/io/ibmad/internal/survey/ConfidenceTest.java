package io.ibmad.internal.survey;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfidenceTest {
    /** A reading is Confirmed or Unconfirmed, and is then kept, skipped, or the restart of the series. */
    @ParameterizedTest
    @CsvSource({"CCC, kkk", "UUU, kkk", "CUC, ksk", "CUUC, kskk", "CUCU, ksks", "UCC, krk", "UUC, kkk"})
    void anUnconfirmedReadingCountsOnlyBesideAnother(String readings, String fates) {
        StringBuilder found = new StringBuilder();
        Confidence confidence = Confidence.NONE;
        for (int i = 0; i < readings.length(); i++) {
            boolean confirmed = readings.charAt(i) == 'C';
            found.append(confidence.skips(confirmed) ? 's' : confidence.restartsAt(confirmed) ? 'r' : 'k');
            confidence = confidence.after(confirmed);
        }
        assertThat(found).hasToString(fates);
    }
}
