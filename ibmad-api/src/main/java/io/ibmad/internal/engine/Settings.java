package io.ibmad.internal.engine;

import java.time.Duration;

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
        long mKey,
        long smKey,
        int pKey,
        int serviceLevel) {

    /** How long a fact about a LID is trusted. A LID can pass to another device without any request failing. */
    public static final Duration LID_MEMORY = Duration.ofSeconds(60);

    /** Leaves out the keys. */
    @Override
    public String toString() {
        return "Settings[timeout=" + timeout + ", attempts=" + attempts + "]";
    }
}
