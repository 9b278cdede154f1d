package io.ibmad.cli.support;

import io.ibmad.link.LinkSpeed;
import io.ibmad.phy.BerLimits;
import io.ibmad.phy.FecMode;
import io.ibmad.text.Text;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin: the option that replaces the limits on bit error rates. */
public final class BerLimitsOption {
    @Option(
            names = "--ber-limits",
            paramLabel = "RAW,EFFECTIVE,SYMBOL",
            description = "The highest bit error rates, such as 1e-6,1e-13,1e-14 (default: by speed and FEC).")
    private @Nullable String given;

    /** Reads the option. The result gives the limits of a link. */
    public BiFunction<LinkSpeed, FecMode, BerLimits> read() {
        if (given == null) {
            return BerLimits::of;
        }
        try {
            double[] rates = Stream.of(given.split(",", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            if (rates.length == 3) {
                BerLimits limits = new BerLimits(rates[0], rates[1], rates[2]);
                return (_, _) -> limits;
            }
        } catch (NumberFormatException _) {
            // The message below says more than the parser's.
        }
        throw new IllegalArgumentException(
                "--ber-limits takes three rates, such as 1e-6,1e-13,1e-14, not '" + Text.excerpt(given) + "'");
    }
}
