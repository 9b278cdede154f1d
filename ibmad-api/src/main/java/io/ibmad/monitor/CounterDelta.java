package io.ibmad.monitor;

import java.util.OptionalLong;

/** How much a counter grew between two readings. Only an exact amount makes a rate. All numbers are unsigned. */
public sealed interface CounterDelta {
    /** The counter grew by this much. */
    record Exact(long amount) implements CounterDelta {}

    /** The counter was stuck at its highest value for some or all of the time. */
    record Saturated(long atLeast) implements CounterDelta {}

    /** The port's counters were reset in between, by a tool or a reboot, so part of the growth may be lost. */
    record Reset(long atLeast) implements CounterDelta {}

    /** At least one of the readings lacks this counter. */
    record Unsupported() implements CounterDelta {}

    /** The growth, if it is known exactly. */
    default OptionalLong exact() {
        return this instanceof Exact(long amount) ? OptionalLong.of(amount) : OptionalLong.empty();
    }

    /** The least that the growth can be, if the counter is supported: right for comparing with a threshold. */
    default OptionalLong lowerBound() {
        return switch (this) {
            case Exact(long amount) -> OptionalLong.of(amount);
            case Saturated(long atLeast) -> OptionalLong.of(atLeast);
            case Reset(long atLeast) -> OptionalLong.of(atLeast);
            case Unsupported _ -> OptionalLong.empty();
        };
    }
}
