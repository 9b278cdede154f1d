package io.ibmad.internal.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one call. It ends, and wakes its caller, when the last of them has ended. Its methods and its
 * requests' callbacks all run under the engine's lock, so its state needs no other; the caller may read that state once
 * {@link Engine#run} has returned.
 *
 * <p>A job can run again, allocating nothing, if it {@linkplain #isReusable ended in order}.
 */
public abstract class Job {
    /** Everything submitted in this run, so that a deadline or an abort can find what is left. */
    final List<Request> submitted = new ArrayList<>();

    int outstanding;
    long deadline;
    boolean expired;
    boolean sawTimeout;

    @Nullable
    RuntimeException abortedBy;

    /** Keeps the engine from being cleaned up while its only user is this job. */
    @Nullable
    Engine owner;

    @Nullable
    Thread caller;

    volatile boolean done;
    private @Nullable Scheduler scheduler;

    /** Submits the first requests. */
    protected abstract void start();

    /** Queues a request. Only {@link #start} and the callbacks of this job's requests may call this. */
    public final void submit(Request request) {
        requireNonNull(scheduler).submit(this, request);
    }

    /** The time of the event being handled, by the transport's clock. */
    public final long now() {
        return requireNonNull(scheduler).now();
    }

    /** False once a run was cut short: its requests may still be on the wire. */
    public final boolean isReusable() {
        return !expired && abortedBy == null;
    }

    final void begin(Scheduler runBy, long endBy) {
        scheduler = runBy;
        deadline = endBy;
        sawTimeout = false;
        done = false;
        start();
    }

    final void finish() {
        Thread waiting = caller;
        submitted.clear();
        owner = null;
        caller = null;
        done = true;
        if (waiting != null) {
            LockSupport.unpark(waiting);
        }
    }
}
