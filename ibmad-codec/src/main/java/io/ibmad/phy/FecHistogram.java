package io.ibmad.phy;

import java.util.List;

/**
 * How many codewords arrived with how many wrong symbols, since the port's counts were last cleared.
 *
 * @param fec the code that corrected them
 * @param bins from the fewest wrong symbols to the most
 */
public record FecHistogram(FecMode fec, List<Bin> bins) {
    /** No limit for the margin has been published, so this one is our own. */
    private static final double THIN_MARGIN = 0.2;

    /** The codewords that had from {@code fewest} to {@code most} wrong symbols. Usually the two are equal. */
    public record Bin(int fewest, int most, long codewords) {}

    /** Copies the list. */
    public FecHistogram {
        bins = List.copyOf(bins);
    }

    /** How many more wrong symbols the worst codeword so far could have had, and still have been corrected. */
    public int marginSymbols() {
        int worst = bins.stream()
                .filter(bin -> bin.codewords() != 0)
                .mapToInt(Bin::most)
                .max()
                .orElse(0);
        return Math.max(0, fec.correctableSymbols() - worst);
    }

    /**
     * Whether the margin is at most a fifth of what the code can correct. It is never thin on a link that retransmits,
     * which is designed to use it up now and then.
     */
    public boolean hasThinMargin() {
        return !fec.retransmits() && marginSymbols() <= THIN_MARGIN * fec.correctableSymbols();
    }

    /** The raw bit error rate that the bins imply, if each wrong symbol had one wrong bit. */
    public BitErrorRate rawBitErrorRate() {
        return new BitErrorRate(
                bins.stream()
                        .mapToDouble(bin -> (double) bin.fewest() * bin.codewords())
                        .sum(),
                bins.stream().mapToDouble(Bin::codewords).sum() * fec.codewordBits());
    }
}
