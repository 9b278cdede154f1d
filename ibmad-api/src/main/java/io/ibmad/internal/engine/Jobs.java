package io.ibmad.internal.engine;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.engine.Exchange.State;
import io.ibmad.transport.Timekeeper;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The running jobs. It calls their callbacks, and sees that each request and each job ends exactly once. */
final class Jobs {
    private final Set<Job> running = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The earliest deadline or alarm. It is not updated when a job ends, so the timer may fire once with nothing to do. */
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
            if (job.observer != null) {
                job.observer.onReply(exchange.request.target, exchange.request.withoutKey(), mad, length);
            }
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

    void noteAlarm(long time) {
        nextDeadline = Math.min(nextDeadline, time);
    }

    /** Rings the alarms that are due, and cuts short each job that is past its deadline. */
    void onTimer(long now, Function<Request, IbmadException> failure) {
        if (now < nextDeadline) {
            return;
        }
        nextDeadline = Timekeeper.NEVER;
        for (Job job : running()) {
            boolean rings = job.alarm <= now;
            if (rings) {
                job.alarm = Timekeeper.NEVER;
            }
            if (job.deadline <= now || (rings && job.onAlarm())) {
                cutShort(job, failure);
            } else {
                noteAlarm(Math.min(job.deadline, job.alarm));
            }
        }
    }

    /** Fails what is left of a job, so that the caller still gets the rest. */
    void cutShort(Job job, Function<Request, IbmadException> failure) {
        job.expired = true;
        job.sawTimeout = true;
        // This loops by index, because the callbacks may submit more requests, which must then fail too.
        for (int i = 0; i < job.submitted.size(); i++) {
            Request request = job.submitted.get(i);
            if (isOpenIn(job, request.exchange)) {
                request.exchange.abandoned = true;
                report(request.exchange, failure.apply(request));
            }
        }
    }

    void abort(Job job, RuntimeException cause) {
        if (running.contains(job)) {
            job.abortedBy = cause;
            job.submitted.forEach(request -> request.exchange.abandoned |= isOpenIn(job, request.exchange));
            finish(job);
        }
    }

    boolean noneRuns() {
        return running.isEmpty();
    }

    List<Job> running() {
        return List.copyOf(running);
    }

    long nextDeadline() {
        return running.isEmpty() ? Timekeeper.NEVER : nextDeadline;
    }

    /**
     * Whether the request is unfinished and belongs to this job. One that has ended here may since have been submitted
     * to another job.
     */
    private static boolean isOpenIn(Job job, Exchange exchange) {
        return exchange.job.equals(job) && exchange.state != State.IDLE && !exchange.abandoned;
    }

    private void report(Exchange exchange, IbmadException failure) {
        Job job = exchange.job;
        try {
            Request request = exchange.request;
            if (job.observer != null) {
                job.observer.onFailure(request.target, request.withoutKey(), failure, request.isOptional());
            }
            request.onFailure(failure);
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
