package io.ibmad.internal.sim.wire;

import java.util.function.Consumer;

/** A fault that stands between requests and their agents. */
public interface Interference {
    /**
     * Decides a request's fate.
     *
     * @param onward carries a request to its agent
     * @param back carries a response to the requester
     */
    void intercept(Request request, Path onward, Consumer<byte[]> back);

    /** The rest of the way to an agent. */
    interface Path {
        /** Passes the request on. Its response, if one comes, goes to {@code back}. */
        void carry(Request request, Consumer<byte[]> back);
    }
}
