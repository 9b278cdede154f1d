package io.ibmad.internal.engine;

import io.ibmad.address.Lid;
import io.ibmad.failure.ReadOnlyException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The options of one open fabric. {@code FabricBuilder} documents and checks them. */
public record Settings(
        boolean writesAllowed,
        Duration timeout,
        Duration tableTimeout,
        int attempts,
        Duration deadline,
        int smpWindow,
        int generalWindow,
        int agentWindow,
        KeyRing keys,
        long smKey,
        int pKey,
        int serviceLevel,
        @Nullable Lid administrator) {

    /** How long a fact about a LID is trusted. A LID can pass to another device without any request failing. */
    public static final Duration LID_MEMORY = Duration.ofSeconds(60);

    /** Throws {@link ReadOnlyException} unless writes are allowed. */
    public void requireWrites(String operation, String target) {
        if (!writesAllowed) {
            throw new ReadOnlyException(
                    operation, target, "the fabric is open read-only", "Open it with Fabric.builder().allowWrites()");
        }
    }

    /** Returns a timeout, deadline or interval, refusing one outside 1 ms to a day. */
    public static Duration checkDuration(String what, Duration value) {
        if (value.compareTo(Duration.ofMillis(1)) < 0 || value.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException(what + " " + value + " is out of range: it must be 1 ms to a day");
        }
        return value;
    }

    /** Leaves out the keys. */
    @Override
    public String toString() {
        return "Settings[timeout=" + timeout + ", attempts=" + attempts + "]";
    }
}
