package io.ibmad.health.check;

import io.ibmad.pma.Counter;
import java.time.Duration;
import java.util.Map;

/**
 * What one port counted from the first sample to the last.
 *
 * @param elapsed the time that the counts cover, which leaves out samples that were missed
 * @param counts the least that each counter grew by; one that is unsupported, or was saturated all along, is absent
 * @param stoodStill whether it counted no packet in, from before any port's first sample to after any port's last
 */
public record Growth(Duration elapsed, Map<Counter, Long> counts, boolean stoodStill) {
    /** Copies the map. */
    public Growth {
        counts = Map.copyOf(counts);
    }

    /** How much a counter is known to have grown. */
    public long of(Counter counter) {
        return counts.getOrDefault(counter, 0L);
    }

    /** How fast a counter is known to have grown. */
    public double perSecond(Counter counter) {
        return of(counter) * 1e9 / elapsed.toNanos();
    }
}
