package io.ibmad.cli.phy;

import io.ibmad.failure.Outcome;
import io.ibmad.phy.BitErrorRate;
import io.ibmad.phy.CableModule;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** How the views word what they share. */
final class Wording {
    static final String NOT_REPORTED = "not reported";

    private Wording() {}

    /** Unmanaged switches and unconfigured hosts all keep the maker's description, so those get their GUID too. */
    static String name(Node node) {
        return node.name().isBlank() || node.name().contains("Mellanox")
                ? (node.name() + " " + node.guid()).strip()
                : node.name();
    }

    static String place(Port port) {
        return name(port.node()) + " port " + port.number();
    }

    static String missing(Outcome<?> outcome) {
        return switch (outcome.kind()) {
            case VALUE -> NOT_REPORTED;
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
