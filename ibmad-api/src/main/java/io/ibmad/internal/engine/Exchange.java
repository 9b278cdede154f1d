package io.ibmad.internal.engine;

import io.ibmad.transport.MadAddress;
import org.jspecify.annotations.Nullable;

/**
 * How far one request has got. It lives as long as the request, so that submitting allocates nothing.
 *
 * <pre>
 * IDLE --submit--> QUEUED --its turn--> SENT --busy--> BACKING_OFF
 *  ^                |  ^                 |                 |
 *  +---it has ended-+  +--reply, timeout-+-------due-------+
 * </pre>
 */
@SuppressWarnings("NullAway.Init") // job, address and queue are set on submission, before anything reads them
final class Exchange {
    enum State {
        IDLE,
        /** It holds no slot. It is in its agent's queue, or is about to be queued again or to end. */
        QUEUED,
        /** On the wire, holding a slot at its agent. */
        SENT,
        /** Told that the agent is busy, and holding its slot there until it is due. */
        BACKING_OFF
    }

    final Request request;
    State state = State.IDLE;
    Job job;
    MadAddress address;
    AgentQueue queue;

    /** Whether its job has ended without it. It still holds its slots while the agent may be working on it. */
    boolean abandoned;

    int transactionId;
    boolean keepsTransactionId;
    int failedAttempts;
    int busyReplies;
    int redirects;

    /** All sends are numbered, since two can have the same time. These are the numbers of its first and latest. */
    long firstSequence;

    long sequence;
    long firstSentAt;
    long sentAt;
    long dueAt;

    /** Whether it holds a slot in its window. Those that do are linked in a list, in the order of sending. */
    boolean counted;

    @Nullable
    Exchange older;

    @Nullable
    Exchange newer;

    Exchange(Request request) {
        this.request = request;
    }

    void reset(Job submittedBy, MadAddress firstAddress) {
        if (state != State.IDLE || abandoned) {
            throw new IllegalStateException("a request was submitted before it had ended");
        }
        state = State.QUEUED;
        job = submittedBy;
        address = firstAddress;
        keepsTransactionId = false;
        failedAttempts = 0;
        busyReplies = 0;
        redirects = 0;
        firstSequence = 0;
    }
}
