package io.ibmad.junit;

import io.ibmad.testkit.MadLog;
import org.assertj.core.api.AbstractObjectAssert;

/** Assertions about what was sent into a simulated fabric. They hold for a log of any length. */
public final class MadLogAssert extends AbstractObjectAssert<MadLogAssert, MadLog> {
    MadLogAssert(MadLog log) {
        super(log, MadLogAssert.class);
    }

    /** Nothing that {@linkplain MadLog#writes changes the fabric} was sent, whether or not it arrived. */
    public MadLogAssert hasNoWrites() {
        isNotNull();
        return hasNo("writes", actual.writes());
    }

    /** No request timed out, not even one whose next attempt was answered. */
    public MadLogAssert hasNoTimeouts() {
        isNotNull();
        return hasNo("timeouts", actual.timeouts());
    }

    private MadLogAssert hasNo(String what, long count) {
        if (count != 0) {
            throw failure("Expected no %s, but the log has %d among %d MADs", what, count, actual.count());
        }
        return this;
    }
}
