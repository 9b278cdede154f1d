package io.ibmad.health.check;

import io.ibmad.pma.Counter;
import java.time.Duration;
import java.util.Map;

/**
 * What one port counted from the first sample to the last.
 *
 * @param elapsed the time that the counts cover
 * @param counts the least that each counter grew by, unsigned; one that is unsupported, or always saturated, is absent
 * @param stoodStill whether it counted no packet in, from before any port's first sample to after any port's last
 * @param isComplete whether the port answered every time
 */
public record Growth(Duration elapsed, Map<Counter, Long> counts, boolean stoodStill, boolean isComplete) {
    /** Copies the map. */
    public Growth {
        counts = Map.copyOf(counts);
    }

    /** How much a counter is known to have grown. It is unsigned, so test it with {@code != 0}. */
    public long of(Counter counter) {
        return counts.getOrDefault(counter, 0L);
    }

    /** How fast a counter is known to have grown. */
    public double perSecond(Counter counter) {
        long count = of(counter);
        return (count < 0 ? count + 0x1p64 : count) * 1e9 / elapsed.toNanos();
    }
}
