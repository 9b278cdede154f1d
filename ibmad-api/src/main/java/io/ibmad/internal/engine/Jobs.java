package io.ibmad.internal.engine;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.engine.Exchange.State;
import io.ibmad.transport.Timekeeper;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The running jobs. It calls their callbacks, and sees that each request and each job ends exactly once. */
final class Jobs {
    private final Set<Job> running = Collections.newSetFromMap(new IdentityHashMap<>());

    /** No job expires before this. Finished ones leave it too early, which costs one look. */
    private long nextDeadline = Timekeeper.NEVER;

    void start(Job job, Scheduler scheduler, long deadline) {
        running.add(job);
        nextDeadline = Math.min(nextDeadline, deadline);
        try {
            job.begin(scheduler, deadline);
        } catch (RuntimeException e) {
            abort(job, e);
        }
        finishIfComplete(job);
    }

    /** Passes a reply on. If the request rejects it as malformed, so does this, and the request has not ended. */
    void succeed(Exchange exchange, byte[] mad, int length) {
        Job job = exchange.job;
        exchange.state = State.IDLE;
        try {
            exchange.request.onReply(mad, length);
        } catch (MalformedMadException e) {
            exchange.state = State.QUEUED;
            throw e;
        } catch (RuntimeException e) {
            abort(job, e);
        }
        job.outstanding--;
        finishIfComplete(job);
    }

    void fail(Exchange exchange, IbmadException failure) {
        exchange.state = State.IDLE;
        report(exchange, failure);
    }

    /** Fails what is left of each job past its deadline, so that the caller still gets the rest. */
    void expire(long now) {
        if (now < nextDeadline) {
            return;
        }
        nextDeadline = Timekeeper.NEVER;
        for (Job job : running()) {
            if (job.deadline > now) {
                nextDeadline = Math.min(nextDeadline, job.deadline);
                continue;
            }
            job.expired = true;
            // By index: the callbacks may submit more, which then fail in turn.
            for (int i = 0; i < job.submitted.size(); i++) {
                Request request = job.submitted.get(i);
                if (abandon(request.exchange)) {
                    report(request.exchange, Failures.deadline(request));
                }
            }
        }
    }

    void abort(Job job, RuntimeException cause) {
        if (running.contains(job)) {
            job.abortedBy = cause;
            job.submitted.forEach(request -> abandon(request.exchange));
            finish(job);
        }
    }

    List<Job> running() {
        return List.copyOf(running);
    }

    long nextDeadline() {
        return running.isEmpty() ? Timekeeper.NEVER : nextDeadline;
    }

    private static boolean abandon(Exchange exchange) {
        if (exchange.state == State.IDLE || exchange.abandoned) {
            return false;
        }
        exchange.abandoned = true;
        return true;
    }

    private void report(Exchange exchange, IbmadException failure) {
        Job job = exchange.job;
        try {
            exchange.request.onFailure(failure);
        } catch (RuntimeException e) {
            abort(job, e);
        }
        job.outstanding--;
        finishIfComplete(job);
    }

    private void finishIfComplete(Job job) {
        if (job.outstanding == 0) {
            finish(job);
        }
    }

    private void finish(Job job) {
        if (running.remove(job)) {
            if (running.isEmpty()) {
                nextDeadline = Timekeeper.NEVER;
            }
            job.finish();
        }
    }
}
