package io.ibmad.sa;

import io.ibmad.attribute.Format;
import io.ibmad.internal.codec.Numbers;
import java.time.Duration;

/**
 * The longest that a packet can stay in the fabric.
 *
 * @param code six bits: the lifetime is 4.096 microseconds times two to this power
 */
public record PacketLifetime(int code) {

    /** Marks and prints a field that holds a lifetime. */
    public static final Format FORMAT = new Format.Coded(Long::toString);

    /** Refuses a code that does not fit six bits. */
    public PacketLifetime {
        Numbers.checkRange("packet lifetime code", code, 0, 63);
    }

    /** The lifetime. */
    public Duration duration() {
        return Duration.ofNanos(4096L << (code % 2)).multipliedBy(1L << (code - code % 2));
    }
}
