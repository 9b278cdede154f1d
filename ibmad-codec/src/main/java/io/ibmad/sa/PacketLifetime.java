package io.ibmad.sa;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;
import java.time.Duration;

/** The longest that a packet can stay in the fabric: 4.096 microseconds times two to the power of the code. */
public final class PacketLifetime extends Code {
    private static final PacketLifetime[] ALL = instances(new PacketLifetime[64], PacketLifetime::new);

    private PacketLifetime(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit six bits. */
    public static PacketLifetime of(int code) {
        return ALL[Numbers.checkRange("packet lifetime code", code, 0, 63)];
    }

    /** The lifetime. */
    public Duration duration() {
        // Two to the 63rd does not fit a long, so an odd code gives one factor of two to the nanoseconds.
        return Duration.ofNanos(4096L << (code() % 2)).multipliedBy(1L << (code() - code() % 2));
    }

    /** Prints the code, as the C tools do. */
    @Override
    public String toString() {
        return Integer.toString(code());
    }
}
