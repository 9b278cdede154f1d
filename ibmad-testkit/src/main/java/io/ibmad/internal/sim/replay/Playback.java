package io.ibmad.internal.sim.replay;

import io.ibmad.internal.replay.Recording;
import io.ibmad.internal.replay.Recording.Exchange;
import io.ibmad.internal.sim.time.Inbox;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.mad.MadHeader;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Delivers recorded messages in simulated time. */
public final class Playback extends Inbox {
    private final Timeline timeline;
    private final Queue<Arrival> arrivals = new PriorityQueue<>(Comparator.comparingLong(Arrival::position));
    private int underWay;
    private boolean woken;

    private record Arrival(
            long position,
            ByteBuffer bytes,
            boolean timeout,
            @Nullable MadAddress source) {}

    public Playback(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Plans the response of a recorded exchange, or its timeout, for a request that is sent now. */
    public void answer(Recording recording, MadHeader request, Exchange exchange, Duration timeout) {
        Recording.Reply reply = recording.replyTo(
                request, exchange, timeline.now(), underWay == 0 && arrivals.isEmpty(), timeout.toNanos());
        underWay++;
        timeline.after(reply.delay(), () -> {
            underWay--;
            arrivals.add(new Arrival(reply.position(), ByteBuffer.wrap(reply.bytes()), reply.isTimeout(), null));
        });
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
}
