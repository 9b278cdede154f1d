package io.ibmad.internal.sim.replay;

import io.ibmad.capture.CapturedMad;
import io.ibmad.internal.sim.replay.Recording.Exchange;
import io.ibmad.internal.sim.time.Reader;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.mad.MadHeader;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Delivers recorded messages in their recorded order and at their recorded pace. A discovery needs both: the route that
 * it takes to a node depends on which answer comes first, and timers decide when a lost request makes room for another.
 */
public final class Playback extends Reader {
    private final Timeline timeline;
    private final Queue<Arrival> arrivals = new PriorityQueue<>(Comparator.comparingLong(Arrival::position));
    private int underWay;
    private boolean woken;

    /** A moment of the capture, and when it is now. Each burst of requests sets them anew. */
    private Instant recordedStart = Instant.EPOCH;

    private long start;

    private record Arrival(
            long position,
            ByteBuffer bytes,
            boolean timeout,
            @Nullable MadAddress source) {}

    public Playback(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Plans the response of a recorded exchange, or its timeout, for a request that is sent now. */
    public void answer(MadHeader request, Exchange exchange, Duration timeout) {
        if (underWay == 0 && arrivals.isEmpty()) {
            recordedStart = exchange.request.time();
            start = timeline.now();
        }
        CapturedMad response = exchange.response;
        if (response == null) {
            plan(
                    timeout.toNanos(),
                    new Arrival(exchange.requestPosition, ByteBuffer.wrap(request.encode()), true, null));
            return;
        }
        byte[] bytes = response.mad().bytes();
        if (bytes.length >= MadHeader.SIZE) {
            MadHeader.TRANSACTION_ID.set(bytes, 0, request.transactionId());
        }
        long due = start + Duration.between(recordedStart, response.time()).toNanos();
        plan(
                Math.clamp(due - timeline.now(), 0, timeout.toNanos() - 1),
                new Arrival(exchange.responsePosition, ByteBuffer.wrap(bytes), false, null));
    }

    /** Delivers another port's request at once. */
    public void pass(Exchange exchange, MadAddress source) {
        arrivals.add(new Arrival(
                exchange.requestPosition, ByteBuffer.wrap(exchange.request.mad().bytes()), false, source));
    }

    public void wake() {
        woken = true;
    }

    /** Takes the earliest message that has arrived, and returns whether there was one. */
    public boolean take(Delivery into) {
        woken = false;
        Arrival arrival = arrivals.poll();
        if (arrival != null) {
            int length = arrival.bytes.remaining();
            arrival.bytes.get(into.prepare(length, arrival.timeout, arrival.source), 0, length);
        }
        return arrival != null;
    }

    @Override
    protected boolean isReady() {
        return woken || !arrivals.isEmpty();
    }

    @Override
    protected boolean expectsResponse() {
        return underWay > 0;
    }

    private void plan(long delay, Arrival arrival) {
        underWay++;
        timeline.after(delay, () -> {
            underWay--;
            arrivals.add(arrival);
        });
    }
}
