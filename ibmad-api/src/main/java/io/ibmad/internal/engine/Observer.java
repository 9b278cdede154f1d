package io.ibmad.internal.engine;

import io.ibmad.failure.IbmadException;

/** Sees how each request ends, in the calls that one thread makes while it has {@link #CURRENT} bound. */
public interface Observer {
    /** The observer of this thread's calls. */
    ScopedValue<Observer> CURRENT = ScopedValue.newInstance();

    /** Takes a copy of the request, and borrows its reply. It runs under the engine's lock. */
    void onReply(Target target, byte[] request, byte[] reply, int length);

    /**
     * Takes a copy of a request that failed. It runs under the engine's lock.
     *
     * @param optional whether a live agent may ignore such a request
     */
    void onFailure(Target target, byte[] request, IbmadException failure, boolean optional);

    /** Runs on the calling thread about ten times a second. */
    void onWaiting();
}
