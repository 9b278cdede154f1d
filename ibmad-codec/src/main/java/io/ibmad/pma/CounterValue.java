package io.ibmad.pma;

import java.util.OptionalLong;

/** What a counter reads. Unsupported, saturated and zero are three different answers. All numbers are unsigned. */
public sealed interface CounterValue {
    /** The counter has counted this much since its last reset. */
    record Exact(long value) implements CounterValue {
        @Override
        public String toString() {
            return Long.toUnsignedString(value);
        }
    }

    /** The counter is stuck at its highest value, and counts again only after a reset. */
    record Saturated(long atLeast) implements CounterValue {
        @Override
        public String toString() {
            return Long.toUnsignedString(atLeast) + "+";
        }
    }

    /** The agent does not keep this counter. */
    record Unsupported() implements CounterValue {
        @Override
        public String toString() {
            return "unsupported";
        }
    }

    /** The count, if the counter is supported and not saturated. */
    default OptionalLong exact() {
        return this instanceof Exact(long value) ? OptionalLong.of(value) : OptionalLong.empty();
    }

    /** The least that the count can be, if the counter is supported: right for comparing with a threshold. */
    default OptionalLong lowerBound() {
        return this instanceof Saturated(long atLeast) ? OptionalLong.of(atLeast) : exact();
    }
}
