package io.ibmad.monitor;

import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One port in one {@link FabricSample}. What is not known is empty, never zero or an older value. Immutable. */
public final class PortSample {
    /** The port's link, as the latest discovery found it. */
    public enum State {
        /** Physically up. */
        UP,
        /** No link. */
        DOWN,
        /** The node is out of reach, and its neighbour does not say that the link is down. */
        UNKNOWN
    }

    /** What this sweep learned about the port's counters. */
    public enum Quality {
        /** Read, and compared with an earlier reading. Only this has deltas. */
        MEASURED,
        /** Read, with nothing to compare it with yet. */
        BASELINE,
        /** Read, but the far end counted far more: the counters were reset unseen, or do not count. */
        DISPUTED,
        /** Read and discarded, since it claims more data than the link can have carried. */
        IMPLAUSIBLE,
        /** Not read: the port has had no link, or see {@link PortSample#failure}. */
        UNREAD
    }

    private final Wiring wiring;
    private final Quality quality;
    private final @Nullable Tally tally;
    private final long discontinuities;
    private final @Nullable IbmadException failure;

    PortSample(
            Wiring wiring,
            Quality quality,
            @Nullable Tally tally,
            long discontinuities,
            @Nullable IbmadException failure) {
        this.wiring = wiring;
        this.quality = quality;
        this.tally = tally;
        this.discontinuities = discontinuities;
        this.failure = failure;
    }

    /** The port's identity and its node's name. */
    public Endpoint port() {
        return wiring.port();
    }

    /** The far end of its cable. While that is not known, as on a port that is down, the last that was. */
    public Optional<Endpoint> peer() {
        return Optional.ofNullable(wiring.peer());
    }

    /** The LID that it last had, or {@link Lid#NONE}. */
    public Lid lid() {
        return wiring.lid();
    }

    /** Whether it has a link. */
    public State state() {
        return wiring.state();
    }

    /** The bytes of data that the link can carry each way in a second; empty if it is down or its speed unknown. */
    public OptionalLong capacity() {
        return wiring.capacity() == 0 ? OptionalLong.empty() : OptionalLong.of(wiring.capacity());
    }

    /** Which of the values below exist, and why. */
    public Quality quality() {
        return quality;
    }

    /** Why the latest attempt to read the port failed, if it did. */
    public Optional<IbmadException> failure() {
        return Optional.ofNullable(failure);
    }

    /** The counters, as this sweep read them. */
    public Optional<PerfCounters> counters() {
        return tally == null ? Optional.empty() : Optional.of(tally.reading().counters());
    }

    /** Whether there are {@link #counters}, and the port was shown to own the LID that they were read at. */
    public boolean isConfirmed() {
        return tally != null && tally.reading().confirmed();
    }

    /** What the port counted since it was last read, which after a missed sample is more than one interval. */
    public Optional<CounterDeltas> deltas() {
        return Optional.ofNullable(step()).map(Step::deltas);
    }

    /** The time that the {@link #deltas} span. */
    public Optional<Duration> elapsed() {
        return Optional.ofNullable(step()).map(step -> Duration.ofNanos(step.nanos()));
    }

    /** A counter's growth in a second, if its delta is exact and the time that it spans is known to within 5%. */
    public OptionalDouble rate(Counter counter) {
        return rate(counter, 1);
    }

    /** Bytes sent in a second. */
    public OptionalDouble xmitBytesPerSecond() {
        return rate(Counter.XMIT_DATA_WORDS, PerfCounters.BYTES_PER_WORD);
    }

    /** Bytes received in a second. */
    public OptionalDouble rcvBytesPerSecond() {
        return rate(Counter.RCV_DATA_WORDS, PerfCounters.BYTES_PER_WORD);
    }

    /** The share of the {@link #capacity} that was used for sending, from 0 to 1. */
    public OptionalDouble xmitUtilization() {
        return utilization(xmitBytesPerSecond());
    }

    /** The share of the {@link #capacity} that was used for receiving, from 0 to 1. */
    public OptionalDouble rcvUtilization() {
        return utilization(rcvBytesPerSecond());
    }

    /**
     * A count that never falls: the counter's first reading, and the least that it has grown since. Unsigned. It is
     * empty without {@link #counters}, and while the counter is saturated.
     */
    public OptionalLong total(Counter counter) {
        return tally == null ? OptionalLong.empty() : tally.total(counter);
    }

    /** How many of the port's readings so far showed a reset, or were disputed or implausible. */
    public long discontinuities() {
        return discontinuities;
    }

    @Override
    public String toString() {
        return port() + ": " + state() + ", " + quality + (failure == null ? "" : ". " + failure.getMessage());
    }

    private @Nullable Step step() {
        return tally != null && quality == Quality.MEASURED ? tally.step() : null;
    }

    private OptionalDouble rate(Counter counter, int unit) {
        Step step = step();
        return step != null && step.isWellTimed() && step.deltas().get(counter) instanceof CounterDelta.Exact
                ? OptionalDouble.of(step.leastRate(counter) * unit)
                : OptionalDouble.empty();
    }

    private OptionalDouble utilization(OptionalDouble rate) {
        // Readings are timed on arrival, so a full link can seem a little more than full.
        return rate.isPresent() && wiring.capacity() != 0
                ? OptionalDouble.of(Math.min(1, rate.getAsDouble() / wiring.capacity()))
                : OptionalDouble.empty();
    }
}
