package io.ibmad.internal.engine;

import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.TransportException;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Threads;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the scheduler on a transport. Callers send their own first requests; one daemon thread reads, and refills the
 * windows, except when a caller has the {@link ReceivingTurn}. The lock guards the scheduler and all jobs, and is never
 * held while waiting.
 *
 * <p>Nothing here refers to an idle {@link Engine}, so the reader does not keep an abandoned fabric open.
 */
final class Dispatcher {
    /**
     * Replies that have arrived are handled before timers, so that a pause of this process causes no false timeouts.
     * This limit keeps a flood of replies from holding the timers back for ever.
     */
    private static final int MOST_DELIVERIES_BEFORE_TIMERS = 4096;

    /** A caller that receives cannot be interrupted, so it soon leaves the rest to the reader. */
    private static final long LONGEST_CALLERS_TURN_NANOS = 2_000_000;

    private final Object lock = new Object();
    private final MadTransport transport;
    private final Timekeeper clock;
    private final String portName;
    private final Scheduler scheduler;
    private final Claims claims;
    private final ReceivingTurn turn;
    private final Delivery delivery = new Delivery();
    private final Thread reader;

    private long readerSleepsUntil = Timekeeper.NEVER;

    /**
     * Once this is set, nothing more is sent. It makes a new exception for each caller, with that caller's stack trace.
     */
    private volatile @Nullable Supplier<RuntimeException> stopped;

    /** The one thread that may still send, to tidy up before closing. */
    private volatile @Nullable Thread closer;

    Dispatcher(MadTransport transport, Settings settings, String portName) {
        this.transport = transport;
        this.clock = transport.clock();
        this.portName = portName;
        this.claims = new Claims(transport);
        this.turn = new ReceivingTurn(clock);
        this.scheduler = new Scheduler(settings, transport::localPort, (mad, to, timeoutMillis) -> {
            transport.send(mad, mad.length, to, timeoutMillis);
            return transport.clock().nanos();
        });
        this.reader = clock.threads().start(Threads.Role.BACKGROUND, "ibmad reader " + portName, this::read);
    }

    Claims claims() {
        return claims;
    }

    void checkOpen() {
        Supplier<RuntimeException> failure = stopped;
        if (failure != null) {
            throw failure.get();
        }
        Thread only = closer;
        if (only != null && !only.equals(Thread.currentThread())) {
            throw closed();
        }
    }

    void start(Job job, Duration deadline) {
        boolean wake;
        boolean hasTurn;
        synchronized (lock) {
            checkOpen();
            long now = clock.nanos();
            scheduler.start(job, now, now + deadline.toNanos());
            long nextTimer = scheduler.nextTimer();
            wake = nextTimer < readerSleepsUntil;
            readerSleepsUntil = Math.min(readerSleepsUntil, nextTimer);
            hasTurn = !scheduler.isIdle() && turn.tryTake();
        }
        if (hasTurn) {
            receiveAsCaller(job);
        } else if (wake) {
            transport.wake();
        }
    }

    void abort(Job job, RuntimeException cause) {
        synchronized (lock) {
            scheduler.abort(job, cause);
        }
    }

    void respond(byte[] response, MadAddress to) {
        if (!Method.isResponse((int) MadHeader.METHOD.get(response, 0))) {
            throw new IllegalArgumentException("only a response may bypass the scheduler");
        }
        synchronized (lock) {
            checkOpen();
            transport.send(response, response.length, to, MadTransport.NO_RESPONSE);
        }
    }

    /** Ends every call. From now on, only this thread may start new ones. */
    void beginClosing() {
        synchronized (lock) {
            closer = Thread.currentThread();
            abortAll(this::closed);
        }
    }

    void close() {
        stop(this::closed);
        clock.threads().unpark(reader);
        try {
            clock.threads().join(reader);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void stop(Supplier<RuntimeException> failure) {
        synchronized (lock) {
            if (stopped != null) {
                return;
            }
            stopped = failure;
            abortAll(failure);
        }
        claims.stopAll();
        transport.close();
    }

    private void abortAll(Supplier<RuntimeException> failure) {
        scheduler.runningJobs().forEach(job -> scheduler.abort(job, failure.get()));
    }

    private RuntimeException closed() {
        return new FabricClosedException("use", portName, "the fabric is closed");
    }

    private void read() {
        try {
            long deadline = Timekeeper.NEVER;
            int sinceTimers = 0;
            while (stopped == null) {
                boolean received = transport.receive(delivery, deadline);
                sinceTimers = received && sinceTimers < MOST_DELIVERIES_BEFORE_TIMERS ? sinceTimers + 1 : 0;
                boolean released;
                // The turn must be free by the time that the woken caller has the lock again.
                synchronized (lock) {
                    deadline = handle(received, sinceTimers == 0);
                    released = received && releaseTurnIfIdle();
                }
                if (released) {
                    turn.awaitAsReader(() -> stopped != null);
                    // Callers may have set timers meanwhile.
                    deadline = clock.nanos();
                }
            }
        } catch (RuntimeException | Error e) {
            stopAfter(e);
        }
    }

    /** Timers are left to the reader. A virtual thread does not receive, since it would pin its carrier. */
    private void receiveAsCaller(Job job) {
        try {
            long end = clock.nanos() + LONGEST_CALLERS_TURN_NANOS;
            while (!job.done && !Thread.currentThread().isVirtual() && clock.nanos() < end) {
                if (transport.receive(delivery, end)) {
                    synchronized (lock) {
                        handle(true, false);
                    }
                }
            }
        } catch (RuntimeException | Error e) {
            stopAfter(e);
        }
        synchronized (lock) {
            if (!releaseTurnIfIdle()) {
                turn.passTo(reader);
            }
        }
    }

    /** Requests from others can arrive at any time, so while any are served, somebody must be receiving. */
    private boolean releaseTurnIfIdle() {
        return scheduler.isIdle() && claims.isEmpty() && turn.release();
    }

    private void stopAfter(Throwable cause) {
        stop(() -> {
            if (cause instanceof PortUnavailableException e) {
                return new PortUnavailableException(e.reason(), e.operation(), e.target(), e.problem(), e.remedy());
            }
            RuntimeException failure =
                    new TransportException("receive on", portName, cause.toString(), "Open the fabric again");
            failure.initCause(cause);
            return failure;
        });
    }

    /** Returns how long the reader may sleep. It needs the lock. */
    private long handle(boolean received, boolean runTimers) {
        if (stopped != null) {
            return Timekeeper.NEVER;
        }
        long now = clock.nanos();
        if (received) {
            deliver(now);
        }
        if (runTimers) {
            scheduler.onTimer(now);
        }
        readerSleepsUntil = scheduler.nextTimer();
        return readerSleepsUntil;
    }

    private void deliver(long now) {
        if (delivery.isTimeout()) {
            scheduler.onTimeout(delivery.bytes(), now);
        } else if (delivery.source().isEmpty()) {
            scheduler.onReply(delivery.bytes(), delivery.length(), now);
        } else {
            claims.deliver(delivery);
        }
    }
}
