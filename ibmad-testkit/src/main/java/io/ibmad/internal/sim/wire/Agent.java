package io.ibmad.internal.sim.wire;

import org.jspecify.annotations.Nullable;

/** Answers the requests of one management class, at whichever node they arrive. */
public interface Agent {
    /** Whether the request is this agent's, rather than left to software that claimed its class. */
    default boolean takes(Request request) {
        return true;
    }

    /** Returns the whole response, which may be the request's own array, or null to stay silent. */
    byte @Nullable [] answer(Request request) throws Refusal;
}
