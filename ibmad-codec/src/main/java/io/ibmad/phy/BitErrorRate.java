package io.ibmad.phy;

import java.util.Locale;

/**
 * Wrong bits among received bits. Both counts are doubles, since a link can pass 2<sup>63</sup> bits within a year.
 *
 * @param errors the bits that were wrong
 * @param bits all bits that were received meanwhile
 */
public record BitErrorRate(double errors, double bits) {
    /**
     * Up to this many errors may be chance, and prove nothing. It is also how many errors a limit must allow before an
     * error-free reading shows, with 95% confidence, that the limit is kept.
     */
    private static final int CHANCE = 3;

    /** How a rate stands to a limit. */
    public enum Verdict {
        /** Not one error, in enough bits to show that the limit is kept. */
        NO_ERRORS,
        /** Some errors, and no more than the limit allows. */
        WITHIN_LIMIT,
        /** More errors than the limit allows. */
        ABOVE_LIMIT,
        /** Too few bits have passed to tell. */
        TOO_FEW_BITS
    }

    /** The share of bits that were wrong, or 0 if none were received. */
    public double value() {
        return bits == 0 ? 0 : errors / bits;
    }

    /** Compares the rate with a limit such as {@code 1e-13}. */
    public Verdict against(double limit) {
        double allowed = limit * bits;
        if (bits > 0 && errors > Math.max(allowed, CHANCE)) {
            return Verdict.ABOVE_LIMIT;
        }
        if (allowed < CHANCE) {
            return Verdict.TOO_FEW_BITS;
        }
        return errors == 0 ? Verdict.NO_ERRORS : Verdict.WITHIN_LIMIT;
    }

    BitErrorRate minus(BitErrorRate earlier) {
        return new BitErrorRate(errors - earlier.errors, bits - earlier.bits);
    }

    /** Prints a rate to one digit, as firmware does: {@code 3e-7}. */
    public static String format(double rate) {
        return rate == 0
                ? "0"
                : String.format(Locale.ROOT, "%.0e", rate).replace("e-0", "e-").replaceFirst("\\+0?", "");
    }

    /** Prints {@code 3e-7}, {@code no errors in 2e15 bits} or {@code no bits received}. */
    @Override
    public String toString() {
        if (bits == 0) {
            return "no bits received";
        }
        return errors == 0 ? "no errors in " + format(bits) + " bits" : format(value());
    }
}
