package io.ibmad.internal.health.pattern;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What most members of a group have in common. */
final class Majority {
    /** Two may be alike by chance. */
    static final int FEWEST = 3;

    private Majority() {}

    /** The value that at least two thirds share, if there is one. */
    static <T> Optional<T> of(Collection<T> values) {
        Map<T, Integer> counts = new HashMap<>();
        values.forEach(value -> counts.merge(value, 1, Integer::sum));
        return counts.entrySet().stream()
                .filter(count -> isClear(count.getValue(), values.size()))
                .map(Map.Entry::getKey)
                .findAny();
    }

    static boolean isClear(long agreeing, long all) {
        return 3 * agreeing >= 2 * all;
    }
}
