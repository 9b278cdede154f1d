package io.ibmad.monitor;

import static java.util.Objects.requireNonNullElse;

import io.ibmad.address.Lid;
import io.ibmad.failure.IbmadException;
import io.ibmad.internal.rates.ReadingTable;
import io.ibmad.internal.rates.Steps;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PerfCounters;
import java.time.Duration;
import java.util.Objects;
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

    private final PortStatus status;
    private final Steps steps;
    private final int row;

    PortSample(PortStatus status, Steps steps, int row) {
        this.status = status;
        this.steps = steps;
        this.row = row;
    }

    /** The port's identity and its node's name. */
    public Endpoint port() {
        return status.wiring().port();
    }

    /** The far end of its cable. While that is not known, as on a port that is down, the last that was. */
    public Optional<Endpoint> peer() {
        return Optional.ofNullable(status.wiring().peer());
    }

    /** The LID that it last had, or {@link Lid#NONE}. */
    public Lid lid() {
        return status.wiring().lid();
    }

    /** Whether it has a link. */
    public State state() {
        return status.wiring().state();
    }

    /** The bytes of data that the link can carry each way in a second; empty if it is down or its speed unknown. */
    public OptionalLong capacity() {
        return status.wiring().capacity() == 0
                ? OptionalLong.empty()
                : OptionalLong.of(status.wiring().capacity());
    }

    /** Which of the values below exist, and why. */
    public Quality quality() {
        return status.quality();
    }

    /** Why the latest attempt to read the port failed, if it did. */
    public Optional<IbmadException> failure() {
        return Optional.ofNullable(status.failure());
    }

    /** The counters, as this sweep read them. */
    public Optional<PerfCounters> counters() {
        return hasCounters() ? Optional.of(shown().counters(shownRow())) : Optional.empty();
    }

    /** Whether there are {@link #counters}, and the port was shown to own the LID that they were read at. */
    public boolean isConfirmed() {
        return hasCounters() && shown().isConfirmed(shownRow());
    }

    /** What the port counted since it was last read, which after a missed sample is more than one interval. */
    public Optional<CounterDeltas> deltas() {
        return isMeasured() ? Optional.of(new CounterDeltas(steps, row)) : Optional.empty();
    }

    /** The time that the {@link #deltas} span. */
    public Optional<Duration> elapsed() {
        return isMeasured() ? Optional.of(Duration.ofNanos(steps.nanos(row))) : Optional.empty();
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
        return hasCounters() && shown().isExact(shownRow(), counter)
                ? OptionalLong.of(
                        shown().count(shownRow(), counter) + status.offsets().of(counter))
                : OptionalLong.empty();
    }

    /** How many of the port's readings so far showed a reset, or were disputed or implausible. */
    public long discontinuities() {
        return status.discontinuities();
    }

    /** Whether both say the same, with the same readings. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PortSample port
                && status.equals(port.status)
                && counters().equals(port.counters())
                && elapsed().equals(port.elapsed());
    }

    @Override
    public int hashCode() {
        return Objects.hash(port(), counters());
    }

    @Override
    public String toString() {
        return port() + ": " + state() + ", " + quality()
                + failure().map(cause -> ". " + cause.getMessage()).orElse("");
    }

    PortStatus status() {
        return status;
    }

    boolean hasCounters() {
        return quality() != Quality.UNREAD && quality() != Quality.IMPLAUSIBLE;
    }

    boolean isSaturated(Counter counter) {
        return hasCounters() && shown().isSaturated(shownRow(), counter);
    }

    boolean hasCounted(Counter counter) {
        return isSaturated(counter) || total(counter).orElse(0) != 0;
    }

    private ReadingTable shown() {
        return requireNonNullElse(status.setAside(), steps.later());
    }

    private int shownRow() {
        return status.setAside() == null ? row : 0;
    }

    private boolean isMeasured() {
        return quality() == Quality.MEASURED;
    }

    private OptionalDouble rate(Counter counter, int unit) {
        return isMeasured() && steps.isWellTimed(row) && steps.isExact(row, counter)
                ? OptionalDouble.of(steps.leastRate(row, counter) * unit)
                : OptionalDouble.empty();
    }

    private OptionalDouble utilization(OptionalDouble rate) {
        // Readings are timed on arrival, so a full link can seem a little more than full.
        return rate.isPresent() && status.wiring().capacity() != 0
                ? OptionalDouble.of(
                        Math.min(1, rate.getAsDouble() / status.wiring().capacity()))
                : OptionalDouble.empty();
    }
}
