package io.ibmad.internal.snapshot;

import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.ReadOnlyException;
import io.ibmad.internal.engine.WriteGuard;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.topology.Topology;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Source;
import io.ibmad.transport.Timekeeper;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * A transport that answers from a file, and keeps nobody waiting. Its clock is the file's. It stands still until a
 * recorded delay or a sleep moves it, and a sleep takes real time only once the file has run out.
 */
public abstract class SavedPort implements MadTransport {
    private final Source source;
    private final Queue<Arrival> arrivals =
            new PriorityQueue<>(Comparator.comparingLong(Arrival::due).thenComparingLong(Arrival::order));
    private final Timekeeper clock = new Clock();
    private volatile long now;
    private boolean hasRunOut;
    private boolean woken;
    private boolean closed;

    /**
     * A reply or a timeout, and when it arrives.
     *
     * @param order decides among those that are due at the same time
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Arrival(long due, long order, byte[] bytes, boolean isTimeout) {}

    SavedPort(Source source) {
        this.source = source;
    }

    /** What a discovery finds, if the file holds that itself rather than the MADs of one. */
    public abstract Optional<Topology> topology();

    /** The wall-clock time at which the clock starts. */
    abstract Instant start();

    /** Finds the answer to a request that is sent now, or throws why there is none. */
    abstract Arrival answer(byte[] request, MadAddress to, long now, long timeoutNanos);

    /** Whether no request is under way. */
    final boolean isIdle() {
        return arrivals.isEmpty();
    }

    /** Moves on to the readings that follow a sleep, and returns their time. Empty if the file has no more. */
    abstract OptionalLong moveOn();

    /** The failure of a question that the file does not answer. The engine words the request. */
    final NotSupportedException notHeld(String problem) {
        return new NotSupportedException("read", source.name(), problem, "");
    }

    @Override
    public final Source source() {
        return source;
    }

    @Override
    public final Timekeeper clock() {
        return clock;
    }

    @Override
    public final synchronized void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        checkOpen();
        if (!isQuestion(mad)) {
            throw new ReadOnlyException("change", source.name(), "a saved fabric can only be read", "");
        }
        arrivals.add(
                answer(Arrays.copyOf(mad, MadHeader.MAD_SIZE), to, now, TimeUnit.MILLISECONDS.toNanos(timeoutMillis)));
        notifyAll();
    }

    private static boolean isQuestion(byte[] mad) {
        return WriteGuard.changesNothing(mad) && MadHeader.METHOD.get(mad, 0) != Method.SET.code();
    }

    @Override
    public final synchronized boolean receive(Delivery into, long deadline) {
        checkOpen();
        Arrival next = arrivals.peek();
        if (next == null) {
            awaitRequest(deadline);
            return false;
        }
        now = Math.max(now, Math.min(next.due, deadline));
        if (next.due > now) {
            return false;
        }
        arrivals.remove();
        System.arraycopy(next.bytes, 0, into.prepare(next.bytes.length, next.isTimeout, null), 0, next.bytes.length);
        return true;
    }

    private void awaitRequest(long deadline) {
        try {
            while (!woken && arrivals.isEmpty() && now < deadline) {
                wait();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        woken = false;
    }

    @Override
    public final synchronized void wake() {
        woken = true;
        notifyAll();
    }

    @Override
    public final Claim claim(ManagementClass managementClass, Set<Method> methods) {
        throw new NotSupportedException(
                "serve " + managementClass + " on", source.name(), "no request arrives at a saved fabric", "");
    }

    @Override
    public final synchronized void close() {
        closed = true;
        wake();
    }

    private void checkOpen() {
        if (closed) {
            throw new FabricClosedException("use", source.name(), "the port is closed");
        }
    }

    /** Returns how long the sleeper must really wait. Without that, a monitor would spin once the file has run out. */
    private synchronized long skipTo(long deadline) {
        long wait = hasRunOut ? deadline - now : 0;
        OptionalLong next = moveOn();
        hasRunOut = next.isEmpty();
        now = Math.max(now, next.orElse(deadline));
        return wait;
    }

    private final class Clock implements Timekeeper {
        @Override
        public long nanos() {
            return now;
        }

        @Override
        public Instant instant() {
            return start().plusNanos(now);
        }

        @Override
        public void sleepUntil(long deadline) throws InterruptedException {
            if (deadline > now) {
                TimeUnit.NANOSECONDS.sleep(skipTo(deadline));
            }
        }
    }
}
