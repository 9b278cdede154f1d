package io.ibmad.phy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.BitErrorRate.Verdict;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BitErrorRateTest {
    /**
     * A real 400 Gb/s port after 4876.6 minutes, for which mlxlink printed a raw BER of 5E-10. The figures are from the
     * test data of yuuki/mlxlink_exporter.
     */
    @Test
    void aPublishedHistogramGivesItsPublishedRate() {
        long[] codewords = {22858119037881L, 65755507, 7970, 177, 64, 2, 1, 1, 3};
        FecHistogram histogram = new FecHistogram(
                FecMode.RS_544,
                IntStream.range(0, 16)
                        .mapToObj(i -> new FecHistogram.Bin(i, i, i < codewords.length ? codewords[i] : 0))
                        .toList());

        assertThat(histogram.rawBitErrorRate()).hasToString("5e-10");
        assertThat(histogram.rawBitErrorRate().errors())
                .isCloseTo(5550000 + 28835305 + 14640119 + 16746846, withinPercentage(0.001));
        assertThat(histogram.rawBitErrorRate().bits()).isCloseTo(4876.6 * 60 * 425e9, withinPercentage(0.01));
        assertThat(histogram.marginSymbols()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, TOO_FEW_BITS",
        "0, 1e13, TOO_FEW_BITS",
        "1, 1e9, TOO_FEW_BITS",
        "0, 4e13, NO_ERRORS",
        "9, 1e14, WITHIN_LIMIT",
        "11, 1e14, ABOVE_LIMIT",
        "4, 1e9, ABOVE_LIMIT"
    })
    void noErrorsAndTooFewBitsAreDifferentAnswers(double errors, double bits, Verdict verdict) {
        assertThat(new BitErrorRate(errors, bits).against(1e-13)).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"3, 1e7, 3e-7", "96, 1e12, 1e-10", "0, 2.1e15, no errors in 2e15 bits", "0, 0, no bits received"})
    void printsOneDigit(double errors, double bits, String text) {
        assertThat(new BitErrorRate(errors, bits)).hasToString(text);
    }

    @Test
    void aLinkThatHidesItsCorrectionIsHeldToTheMostLenientLimits() {
        assertThat(BerLimits.ofUnknownFec(LinkSpeed.EDR, BerLimits::of)).isEqualTo(new BerLimits(1e-9, 1e-13, 1e-13));
        assertThat(BerLimits.ofUnknownFec(LinkSpeed.NDR, BerLimits::of)).isEqualTo(new BerLimits(1e-5, 1e-11, 1e-13));
    }
}
