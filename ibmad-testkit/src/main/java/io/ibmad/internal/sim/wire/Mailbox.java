package io.ibmad.internal.sim.wire;

import io.ibmad.internal.sim.time.Inbox;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Entry.Fate;
import io.ibmad.mad.MadHeader;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What Linux keeps for one open umad file: the requests that wait, and the messages that are ready to read. */
final class Mailbox extends Inbox {
    /** How long Linux remembers a finished RMPP transfer, and swallows another response with its transaction ID. */
    private static final long RMPP_MEMORY_NANOS = 10_000_000_000L;

    private final Network network;
    private final BooleanSupplier requestsApproach;
    private final Map<Long, Waiting> waiting = new HashMap<>();
    private final Set<Long> reassembled = new HashSet<>();
    private final ArrayDeque<Message> ready = new ArrayDeque<>();
    private boolean woken;
    private boolean shut;

    private record Waiting(Timeline.Event timeout, Entry entry) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Message(
            byte[] bytes,
            int length,
            boolean timeout,
            @Nullable MadAddress source) {}

    Mailbox(Network network, BooleanSupplier requestsApproach) {
        this.requestsApproach = requestsApproach;
        this.network = network;
    }

    boolean isWaitingFor(byte[] request) {
        return waiting.containsKey(key(request));
    }

    /** Starts the timer of a request. Its bytes must stay as they are. */
    void expect(byte[] request, Entry entry, int timeoutMillis) {
        long key = key(request);
        Timeline.Event timeout = network.time.after(timeoutMillis * 1_000_000L, () -> {
            finish(key, Fate.TIMED_OUT, null);
            network.log.timeouts++;
            ready.add(new Message(request, MadHeader.SIZE, true, null));
        });
        waiting.put(key, new Waiting(timeout, entry));
        network.log.inFlight(entry, 1);
    }

    /** Delivers a response if its request still waits. */
    void response(byte[] mad) {
        if (mad.length < MadHeader.SIZE) {
            return;
        }
        long key = key(mad);
        if (!reassembled.contains(key) && finish(key, Fate.ANSWERED, mad)) {
            ready.add(new Message(mad, mad.length, false, null));
            if (mad.length > MadHeader.MAD_SIZE) {
                reassembled.add(key);
                network.time.after(RMPP_MEMORY_NANOS, () -> reassembled.remove(key));
            }
        }
    }

    void request(byte[] mad, MadAddress source) {
        ready.add(new Message(mad, mad.length, false, source));
    }

    boolean take(Delivery into) {
        Message message = ready.poll();
        if (message == null) {
            woken = false;
            return false;
        }
        System.arraycopy(
                message.bytes, 0, into.prepare(message.length, message.timeout, message.source), 0, message.length);
        return true;
    }

    void wake() {
        woken = true;
    }

    /** Drops all that waits or is ready, without notice. */
    void shut() {
        shut = true;
        ready.clear();
        Set.copyOf(waiting.keySet()).forEach(key -> finish(key, Fate.ABANDONED, null));
    }

    @Override
    protected boolean isReady() {
        return woken || shut || !ready.isEmpty();
    }

    @Override
    protected boolean expectsResponse() {
        return !waiting.isEmpty();
    }

    @Override
    protected boolean expectsRequest() {
        return requestsApproach.getAsBoolean();
    }

    @Override
    protected boolean hasRequest() {
        return !ready.isEmpty() && ready.peek().source != null;
    }

    private boolean finish(long key, Fate fate, byte @Nullable [] response) {
        Waiting request = waiting.remove(key);
        if (request != null) {
            network.time.cancel(request.timeout);
            network.log.inFlight(request.entry, -1);
            request.entry.end(fate, response, network.time.now());
        }
        return request != null;
    }

    private static long key(byte[] mad) {
        return MadHeader.MANAGEMENT_CLASS.get(mad, 0) << Integer.SIZE
                | (MadHeader.TRANSACTION_ID.get(mad, 0) & 0xffff_ffffL);
    }
}
