package io.ibmad.monitor;

import io.ibmad.pma.Counter;
import io.ibmad.pma.CounterValue;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A port's latest accepted reading, the step that led to it, and the totals up to it. Immutable. */
final class Tally {
    private static final Counter[] COUNTERS = Counter.values();

    /** The two ends of a cable are read moments apart, so they never agree exactly. */
    private static final double TOLERANCE = 0.02;

    private static final int TOLERATED_WORDS = 16_384;

    private final Reading reading;
    private final @Nullable Step step;
    private final long[] totals;

    private Tally(Reading reading, @Nullable Step step, long[] totals) {
        this.reading = reading;
        this.step = step;
        this.totals = totals;
    }

    static Tally startingAt(Reading first) {
        long[] totals = new long[COUNTERS.length];
        Arrays.setAll(
                totals, i -> first.counters().get(COUNTERS[i]).lowerBound().orElse(0));
        return new Tally(first, null, totals);
    }

    Tally plus(Step next, Reading later) {
        long[] sums = totals.clone();
        for (int i = 0; i < sums.length; i++) {
            sums[i] += next.deltas().get(COUNTERS[i]).lowerBound().orElse(0);
        }
        return new Tally(later, next, sums);
    }

    /** Goes on from a reading that cannot be compared with this one. */
    Tally restartingAt(Reading later) {
        return new Tally(later, null, totals);
    }

    Reading reading() {
        return reading;
    }

    @Nullable
    Step step() {
        return step;
    }

    @SuppressWarnings("EnumOrdinal") // a column in memory, never stored
    OptionalLong total(Counter counter) {
        return reading.counters().get(counter) instanceof CounterValue.Exact
                ? OptionalLong.of(totals[counter.ordinal()])
                : OptionalLong.empty();
    }

    /** Whether the far end of the cable shows that this port was reset, although none of its counters fell. */
    boolean isDisputedBy(Tally far) {
        return far.step != null
                && far.step.isWellTimed()
                && (fallsShort(Counter.XMIT_DATA_WORDS, far.step.leastRate(Counter.RCV_DATA_WORDS))
                        || fallsShort(Counter.RCV_DATA_WORDS, far.step.leastRate(Counter.XMIT_DATA_WORDS)));
    }

    private boolean fallsShort(Counter counter, double farRate) {
        if (step == null || !(step.deltas().get(counter) instanceof CounterDelta.Exact)) {
            return false;
        }
        double expected = farRate * step.nanos() / 1e9;
        double slack = expected * TOLERANCE + TOLERATED_WORDS;
        // After a reset, all that the counter holds has passed in this step. If it holds more, a burst fell between
        // the readings of the two ends.
        long count = reading.counters().get(counter).exact().orElseThrow();
        return count >= 0 && count <= expected + slack && step.least(counter) < expected - slack;
    }
}
