package io.ibmad.phy;

import io.ibmad.link.LinkSpeed;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The highest bit error rates that are acceptable on a link.
 *
 * @param raw before error correction
 * @param effective after error correction
 * @param symbol after retransmission too
 */
public record BerLimits(double raw, double effective, double symbol) {
    /** Even the lanes of a sound link differ severalfold, so a lane must be this many times worse to be singled out. */
    private static final int LANE_SPREAD = 10;

    /** Refuses a limit that is not a share of the bits. */
    public BerLimits {
        for (double limit : new double[] {raw, effective, symbol}) {
            if (!(limit > 0 && limit <= 1)) {
                throw new IllegalArgumentException(
                        "a bit error rate must be above 0 and at most 1, such as 1e-13, not " + limit);
            }
        }
    }

    /**
     * The limits that NVIDIA published in 2023 for a speed and its error correction. Where they depend on the chip or
     * the cable as well, these are the most lenient. XDR and unknown speeds get those of NDR.
     */
    public static BerLimits of(LinkSpeed speed, FecMode fec) {
        LinkSpeed judged = speed.isKnown() ? speed : LinkSpeed.NDR;
        if (judged.compareTo(LinkSpeed.NDR) >= 0 && fec.retransmits()) {
            return new BerLimits(1e-5, 1e-11, 1e-14);
        }
        if (judged.compareTo(LinkSpeed.HDR) >= 0) {
            return new BerLimits(1e-5, 1e-13, 1e-13);
        }
        return new BerLimits(fec == FecMode.NONE ? 1e-13 : fec == FecMode.RS_528 ? 1e-9 : 1e-12, 1e-13, 1e-13);
    }

    /** For a link that does not report its error correction: at each stage, the most lenient of the limits that may apply. */
    public static BerLimits ofUnknownFec(LinkSpeed speed, BiFunction<LinkSpeed, FecMode, BerLimits> limits) {
        BerLimits a = limits.apply(speed, FecMode.RS_528);
        BerLimits b = limits.apply(speed, FecMode.RS_544_PLR);
        return new BerLimits(Math.max(a.raw, b.raw), Math.max(a.effective, b.effective), Math.max(a.symbol, b.symbol));
    }

    /** The errors as a multiple of their limit, at the stage where that is highest. Above 1, the limits are broken. */
    public double usedBy(BitErrors errors) {
        double corrected = Math.max(
                errors.effective().map(rate -> used(rate, effective)).orElse(0.0),
                errors.symbol().map(rate -> used(rate, symbol)).orElse(0.0));
        return Math.max(used(errors.raw(), raw), corrected);
    }

    /** The one lane that is above the raw limit and ten times worse than every other, if there is such a lane. */
    public OptionalInt badLane(BitErrors errors) {
        List<BitErrorRate> lanes = errors.lanes();
        return IntStream.range(0, lanes.size())
                .filter(lane -> lanes.size() > 1 && lanes.get(lane).against(raw) == BitErrorRate.Verdict.ABOVE_LIMIT)
                .filter(lane -> IntStream.range(0, lanes.size())
                        .allMatch(other -> other == lane
                                || lanes.get(other).errors() * LANE_SPREAD
                                        <= lanes.get(lane).errors()))
                .findAny();
    }

    private static double used(BitErrorRate rate, double limit) {
        return rate.against(limit) == BitErrorRate.Verdict.TOO_FEW_BITS ? 0 : rate.value() / limit;
    }
}
