package io.ibmad.phy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The errors in what one port has received. Applications feel the last stage that the device reports.
 *
 * @param elapsed how long the counts cover: since they were last cleared, or {@linkplain #since between two readings}
 * @param raw before error correction, where 1e-7 is healthy from HDR on
 * @param effective after error correction; empty if the device does not report it
 * @param symbol after retransmission too; empty if the device does not report it
 * @param lanes the raw errors of each active lane, from lane 0
 */
public record BitErrors(
        Duration elapsed,
        BitErrorRate raw,
        Optional<BitErrorRate> effective,
        Optional<BitErrorRate> symbol,
        List<BitErrorRate> lanes) {
    /** Copies the list. */
    public BitErrors {
        lanes = List.copyOf(lanes);
    }

    /**
     * The errors since an earlier reading of the same port. If its counts were cleared in between, that is this
     * reading. If the link has changed its width, there are no {@link #lanes()}.
     */
    public BitErrors since(BitErrors earlier) {
        int comparable = lanes.size() == earlier.lanes.size() ? lanes.size() : 0;
        BitErrors window = new BitErrors(
                elapsed.minus(earlier.elapsed),
                raw.minus(earlier.raw),
                effective.flatMap(now -> earlier.effective.map(now::minus)),
                symbol.flatMap(now -> earlier.symbol.map(now::minus)),
                IntStream.range(0, comparable)
                        .mapToObj(lane -> lanes.get(lane).minus(earlier.lanes.get(lane)))
                        .toList());
        return window.hasNegativeCount() ? this : window;
    }

    private boolean hasNegativeCount() {
        List<BitErrorRate> rates = new ArrayList<>(lanes);
        rates.add(raw);
        effective.ifPresent(rates::add);
        symbol.ifPresent(rates::add);
        return elapsed.isNegative() || rates.stream().anyMatch(rate -> rate.errors() < 0 || rate.bits() < 0);
    }
}
