package io.ibmad.internal.engine;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.engine.Exchange.State;
import io.ibmad.mad.MadHeader;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.Timekeeper;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Decides what to send, what a reply means, and when to retry or give up. It has no thread, descriptor or clock: each
 * event comes with its time, and {@link #nextTimer} says when {@link #onTimer} is wanted. Not thread-safe.
 */
final class Scheduler {
    /** Where MADs leave. */
    interface Wire {
        /** Sends one MAD, and returns the time at which it left. */
        long send(byte[] mad, MadAddress to, int timeoutMillis);
    }

    /** The transport reports most timeouts itself. If it fails to, our own timer ends the attempt this much later. */
    private static final long BACKSTOP_SLACK_NANOS = 250_000_000;

    private static final long FIRST_BACKOFF_NANOS = 1_000_000;
    private static final int MOST_BACKOFF_DOUBLINGS = 7;

    private final Settings settings;
    private final Wire wire;
    private final Agents agents;
    private final PortWatch port;
    private final Transactions transactions = new Transactions();
    private final Redirects redirects = new Redirects();
    private final Jobs jobs = new Jobs();
    private final byte[] outgoing = new byte[MadHeader.MAD_SIZE];
    private long now;
    private long sequence;

    Scheduler(Settings settings, Supplier<LocalPort> localPort, Wire wire) {
        this.port = new PortWatch(localPort, settings);
        this.settings = settings;
        this.wire = wire;
        this.agents = new Agents(settings);
    }

    long now() {
        return now;
    }

    /** Whether no job runs, and no request of an ended one is still in flight. */
    boolean isIdle() {
        return jobs.noneRuns() && transactions.isEmpty();
    }

    boolean isSilent(Target target) {
        return agents.isSilent(target);
    }

    void noteAlarm(long time) {
        jobs.noteAlarm(time);
    }

    void start(Job job, long time, long deadline) {
        now = time;
        jobs.start(job, this, deadline);
        fillWindows();
    }

    void submit(Job job, Request request) {
        request.exchange.reset(job, redirects.addressOf(request.target, now));
        job.submitted.add(request);
        job.outstanding++;
        if (job.isReusable()) {
            AgentQueue queue = agents.queueOf(request.exchange);
            request.exchange.queue = queue;
            queue.exchanges.addLast(request.exchange);
            queue.joinLineIfReady();
        }
    }

    /** Ends a job at once. Nothing more is sent for it. */
    void abort(Job job, RuntimeException cause) {
        jobs.abort(job, cause);
    }

    List<Job> runningJobs() {
        return jobs.running();
    }

    /** Takes a response. Its array has at least 256 bytes, whatever its length. */
    void onReply(byte[] mad, int length, long time) {
        now = time;
        Exchange exchange = transactions.find((int) MadHeader.TRANSACTION_ID.get(mad, 0));
        if (exchange == null || exchange.state != State.SENT) {
            return;
        }
        exchange.queue.heardAt = sequence;
        exchange.queue.silentIn = null;
        exchange.queue.window.observeReply(exchange, now, sequence);
        exchange.keepsTransactionId = false;
        if (exchange.abandoned) {
            release(exchange);
        } else {
            interpret(exchange, mad, length);
        }
        fillWindows();
    }

    /** Takes the transport's notice that nobody answered the request with this header. */
    void onTimeout(byte[] header, long time) {
        now = time;
        Exchange exchange = transactions.find((int) MadHeader.TRANSACTION_ID.get(header, 0));
        if (exchange != null && exchange.state == State.SENT) {
            // The next attempt keeps the transaction ID, so that a slow answer to this one completes it. A table gets a
            // new ID, so that the remaining segments of this answer are not taken for the next.
            exchange.keepsTransactionId = !exchange.request.isTable();
            timeOut(exchange);
            fillWindows();
        }
    }

    void onTimer(long time) {
        now = time;
        jobs.onTimer(now, this::cutOff);
        for (Exchange exchange : transactions.due(now)) {
            // The kernel may still hold the old ID, and would refuse it.
            exchange.keepsTransactionId = false;
            if (exchange.state == State.BACKING_OFF) {
                resend(exchange);
            } else {
                timeOut(exchange);
            }
        }
        freeStragglers(agents.smpWindow);
        freeStragglers(agents.generalWindow);
        fillWindows();
    }

    /** When {@link #onTimer} next has work, or {@link Timekeeper#NEVER}. */
    long nextTimer() {
        return Math.min(
                Math.min(transactions.nextDue(), jobs.nextDeadline()),
                Math.min(agents.smpWindow.nextStraggler(), agents.generalWindow.nextStraggler()));
    }

    private void freeStragglers(Window window) {
        if (!window.freeStragglers(now)) {
            return;
        }
        Target lastHeard = window.lastHeard;
        // This is set again only when an answer arrives, so an agent never gets a second canary while one is
        // unanswered.
        window.lastHeard = null;
        if (lastHeard == null) {
            window.skipAhead();
            return;
        }
        Canary canary = new Canary(lastHeard, settings.timeout());
        jobs.start(canary, this, now + settings.deadline().toNanos());
        window.joinAtFront(canary.request.exchange.queue);
    }

    private void fillWindows() {
        // A send that fails can submit requests for the other window.
        boolean sent;
        do {
            sent = fill(agents.smpWindow) || fill(agents.generalWindow);
        } while (sent);
    }

    private boolean fill(Window window) {
        boolean sent = false;
        for (AgentQueue queue = window.nextTurn(now); queue != null; queue = window.nextTurn(now)) {
            while (queue.canSend()) {
                Exchange exchange = queue.exchanges.removeFirst();
                if (!exchange.abandoned) {
                    send(exchange);
                    sent = true;
                    break;
                }
            }
            queue.joinLineIfReady();
            agents.forgetIfIdle(queue.agent);
        }
        return sent;
    }

    private void send(Exchange exchange) {
        Request request = exchange.request;
        exchange.state = State.SENT;
        exchange.queue.agent.takeSlot();
        exchange.queue.window.takeSlot(exchange);
        transactions.add(exchange);
        try {
            request.encode(outgoing, exchange.transactionId, settings.keys().keyOf(request.target));
            if (!settings.writesAllowed() && !WriteGuard.changesNothing(outgoing)) {
                settings.requireWrites(request.operation(), request.subject());
            }
            long timeout = request.timeout(settings).toNanos();
            exchange.sentAt = wire.send(outgoing, exchange.address, (int) (timeout / 1_000_000));
            exchange.sequence = ++sequence;
            if (exchange.firstSequence == 0) {
                exchange.firstSequence = sequence;
                exchange.firstSentAt = exchange.sentAt;
                exchange.job.sent++;
            }
            transactions.setDue(exchange, exchange.sentAt + timeout + timeout / 8 + BACKSTOP_SLACK_NANOS);
        } catch (IbmadException e) {
            release(exchange);
            fail(exchange, Failures.unsent(request, e));
        } catch (RuntimeException e) {
            release(exchange);
            jobs.abort(exchange.job, e);
        }
    }

    private void interpret(Exchange exchange, byte[] mad, int length) {
        try {
            Replies.check(exchange.request, mad, length);
            settings.keys().removeFrom(mad, exchange.request.target);
            int status = Headers.statusCode(mad);
            if (status != 0 && onStatus(exchange, MadStatus.of(status), mad, length)) {
                return;
            }
            release(exchange);
            jobs.succeed(exchange, mad, length);
        } catch (MalformedMadException e) {
            // The bad reply has ended the kernel's wait, so no better one can follow without a new attempt.
            release(exchange);
            if (!retry(exchange)) {
                fail(exchange, e);
            }
        }
    }

    /** Handles a reply with an error status. Returns false if the request wants to see that reply itself. */
    private boolean onStatus(Exchange exchange, MadStatus status, byte[] mad, int length) {
        Request request = exchange.request;
        long budget = request.timeout(settings).toNanos() * request.attempts(settings);
        if (status.isBusy() && now - exchange.firstSentAt < budget) {
            exchange.state = State.BACKING_OFF;
            exchange.queue.window.freeSlot(exchange);
            int doublings = Math.min(exchange.busyReplies++, MOST_BACKOFF_DOUBLINGS);
            transactions.setDue(exchange, now + (FIRST_BACKOFF_NANOS << doublings));
            return true;
        }
        if (status.isRedirect() && exchange.redirects++ < Redirects.MOST_PER_REQUEST) {
            MadAddress address = redirects.follow(request.target, mad, length, now);
            if (address != null) {
                exchange.address = address;
                resend(exchange);
                return true;
            }
        }
        if (request.takesAnyStatus() && !status.isBusy() && !status.isRedirect()) {
            return false;
        }
        release(exchange);
        fail(exchange, Failures.status(request, status));
        if (status.isBusy()) {
            // The agent stayed busy for a whole time budget. Waiting that long for each of its other requests would
            // stall the call.
            failQueued(exchange, _ -> true, queued -> Failures.status(queued, status));
        }
        return true;
    }

    private void timeOut(Exchange exchange) {
        Request request = exchange.request;
        AgentQueue queue = exchange.queue;
        boolean portIsFit = port.fault(request, now) == null;
        if (portIsFit && !request.isOptional() && queue.heardAt < exchange.sequence) {
            queue.silentIn = request.target.managementClass();
        }
        release(exchange);
        if (exchange.abandoned || retry(exchange)) {
            return;
        }
        Job job = exchange.job;
        job.sawTimeout = true;
        if (!portIsFit) {
            // The job's other requests would each take as long to fail.
            jobs.cutShort(job, this::cutOff);
            return;
        }
        IbmadException portFault = port.faultDuring(request);
        if (portFault == null && queue.heardAt < exchange.firstSequence) {
            // An agent that ignores an optional attribute may well answer for others.
            failQueued(
                    exchange,
                    queued -> !request.isOptional()
                            || (queued.job.equals(job) && queued.request.attributeId == request.attributeId),
                    Failures::silentAgent);
        }
        if (!exchange.abandoned) {
            fail(exchange, portFault != null ? portFault : Failures.timeout(request, settings));
        }
    }

    /** Why a request fails when its job ends before it. */
    private IbmadException cutOff(Request request) {
        IbmadException portFault = port.fault(request, now);
        return portFault != null ? portFault : Failures.deadline(request);
    }

    /** Gives up on the agent: fails the chosen requests that wait for it in the same class, and have not been tried. */
    private void failQueued(Exchange tried, Predicate<Exchange> chosen, Function<Request, IbmadException> failure) {
        int managementClass = tried.request.target.managementClass().code();
        Predicate<Exchange> doomed = chosen.and(queued -> queued.firstSequence == 0
                && queued.request.target.managementClass().code() == managementClass);
        List<Exchange> failed = tried.queue.exchanges.stream().filter(doomed).toList();
        tried.queue.exchanges.removeIf(doomed);
        for (Exchange exchange : failed) {
            if (!exchange.abandoned) {
                fail(exchange, failure.apply(exchange.request));
            }
        }
    }

    private boolean retry(Exchange exchange) {
        if (++exchange.failedAttempts >= exchange.request.attempts(settings)) {
            return false;
        }
        resend(exchange);
        return true;
    }

    private void resend(Exchange exchange) {
        release(exchange);
        if (!exchange.abandoned) {
            exchange.state = State.QUEUED;
            exchange.queue = agents.queueOf(exchange);
            exchange.queue.exchanges.addFirst(exchange);
            exchange.queue.joinLineIfReady();
        }
    }

    /** Frees the slots and the transaction ID, if the exchange still holds them. */
    private void release(Exchange exchange) {
        if (exchange.state == State.SENT || exchange.state == State.BACKING_OFF) {
            exchange.state = State.QUEUED;
            transactions.remove(exchange);
            exchange.queue.window.freeSlot(exchange);
            exchange.queue.agent.freeSlot();
            agents.forgetIfIdle(exchange.queue.agent);
        }
    }

    private void fail(Exchange exchange, IbmadException failure) {
        redirects.forget(exchange.request.target);
        jobs.fail(exchange, failure);
    }
}
