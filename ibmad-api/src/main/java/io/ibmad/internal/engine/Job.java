package io.ibmad.internal.engine;

import static java.util.Objects.requireNonNull;

import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.util.ArrayList;
import java.util.List;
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
    long alarm = Timekeeper.NEVER;
    int sent;
    boolean expired;
    boolean sawTimeout;

    @Nullable
    RuntimeException abortedBy;

    /** Keeps the engine from being cleaned up while its only user is this job. */
    @Nullable
    Engine owner;

    @Nullable
    Thread caller;

    @Nullable
    Observer observer;

    /** The threads of the fabric's clock, through which the caller is woken. */
    Threads threads = Threads.SYSTEM;

    volatile boolean done;
    private @Nullable Scheduler scheduler;

    /** A job of requests that do not depend on each other. */
    public static Job of(List<? extends Request> requests) {
        return new Job() {
            @Override
            protected void start() {
                requests.forEach(this::submit);
            }
        };
    }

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

    /** How many of this run's requests have left, not counting retries. */
    protected final int sent() {
        return sent;
    }

    /** Whether the agent left its latest request unanswered, in this job or any other. */
    protected final boolean isSilent(Target target) {
        return requireNonNull(scheduler).isSilent(target);
    }

    /** Has {@link #onAlarm} called at this time, unless the job has ended by then. */
    protected final void setAlarm(long time) {
        alarm = time;
        requireNonNull(scheduler).noteAlarm(time);
    }

    /** Returns true to have what is left of the job fail now, as at its deadline. */
    protected boolean onAlarm() {
        return false;
    }

    /** Lets the caller go on. The remaining requests end in the background, and their callbacks still run. */
    protected final void releaseCaller() {
        alarm = Timekeeper.NEVER;
        sawTimeout |= outstanding > 0;
        wakeCaller();
    }

    /**
     * Whether it has no request left, in the background either. Any thread may ask, but may still get false for a short
     * while after the end.
     */
    public final boolean hasEnded() {
        return owner == null;
    }

    /**
     * Whether the job can run again. It cannot once a run was cut short, since its requests may still be on the wire.
     */
    public final boolean isReusable() {
        return !expired && abortedBy == null;
    }

    final void begin(Scheduler runBy, long endBy) {
        scheduler = runBy;
        deadline = endBy;
        alarm = Timekeeper.NEVER;
        sent = 0;
        sawTimeout = false;
        done = false;
        start();
    }

    final void finish() {
        submitted.clear();
        owner = null;
        wakeCaller();
    }

    private void wakeCaller() {
        Thread waiting = caller;
        caller = null;
        done = true;
        if (waiting != null) {
            threads.unpark(waiting);
        }
    }
}
