package io.ibmad.cli.phy;

import io.ibmad.failure.Outcome;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.CableModule;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** How the views word what they share. */
final class Wording {

    private Wording() {}

    static String missing(Outcome<?> outcome) {
        return switch (outcome.kind()) {
            case VALUE -> "not reported";
            case NOT_APPLICABLE -> "no registers";
            case FAILED, NOT_ASKED -> "NOT READ";
        };
    }

    static String rate(BitErrorRate rate, double limit) {
        return switch (rate.against(limit)) {
            case NO_ERRORS -> "no errors";
            case TOO_FEW_BITS -> "too few bits";
            case WITHIN_LIMIT -> rate.toString();
            case ABOVE_LIMIT -> marked(rate, true);
        };
    }

    static String marked(Object value, boolean isBeyondLimit) {
        return value + (isBeyondLimit ? " !" : "");
    }

    static String kind(CableModule module) {
        return module.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static String length(CableModule module) {
        return module.lengthMetres() == 0 ? "" : number(module.lengthMetres());
    }

    /** A number with at most two decimals. */
    static String number(double value) {
        return BigDecimal.valueOf(value)
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
