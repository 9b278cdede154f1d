package io.ibmad.sa;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;
import java.util.OptionalDouble;

/** The nominal rate of a path or a multicast group. A higher code is not always a higher rate: compare {@link #gbps()}. */
public final class Rate extends Code {
    private static final Rate[] ALL = instances(new Rate[64], Rate::new);

    private static final int FIRST_CODE = 2;
    private static final double[] GBPS = {
        2.5, 10, 30, 5, 20, 40, 60, 80, 120, 14, 56, 112, 168, 25, 100, 200, 300, 28, 50, 400, 600, 800, 1200, 1600
    };

    private Rate(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit six bits. */
    public static Rate of(int code) {
        return ALL[Numbers.checkRange("rate code", code, 0, 63)];
    }

    /** Returns the rate of this many Gb/s, and refuses one that has no code. */
    public static Rate ofGbps(double gbps) {
        for (int i = 0; i < GBPS.length; i++) {
            if (GBPS[i] == gbps) {
                return of(FIRST_CODE + i);
            }
        }
        throw new IllegalArgumentException("InfiniBand has no rate of " + gbps + " Gb/s");
    }

    /** The rate in Gb/s; empty for an unknown code. */
    public OptionalDouble gbps() {
        int index = code() - FIRST_CODE;
        return index >= 0 && index < GBPS.length ? OptionalDouble.of(GBPS[index]) : OptionalDouble.empty();
    }

    @Override
    public String toString() {
        return gbps().isPresent() ? (gbps().getAsDouble() + " Gb/s").replace(".0 ", " ") : "?(" + code() + ")";
    }
}
