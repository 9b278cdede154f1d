package io.ibmad.internal.replay;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.capture.CapturePoint;
import io.ibmad.capture.CaptureReader;
import io.ibmad.capture.CapturedMad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The requests of a capture, each with the response that it got. */
public final class Recording {
    private final List<Exchange> exchanges = new ArrayList<>();
    private final Map<Question, Deque<Exchange>> byQuestion = new HashMap<>();
    private final Map<Transaction, Exchange> unanswered = new HashMap<>();
    private final CapturePoint point;
    private long position;

    /** A moment of the capture, and when it is in the replay. Each burst of requests sets them anew. */
    private Instant burstRecordedAt = Instant.EPOCH;

    private long burstStart;

    /**
     * What a request gets in a replay. A discovery needs the recorded order and the recorded pace: the route that it
     * takes to a node depends on which answer comes first, and timers decide when a lost request makes room for another.
     *
     * @param delay the nanoseconds until it arrives
     * @param bytes the response, or the request's header if it timed out
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Reply(long delay, long position, byte[] bytes, boolean isTimeout) {}

    /** A request and, unless it timed out, its response. Positions count the messages of the capture. */
    public static final class Exchange {
        public final CapturedMad request;
        public final long requestPosition;
        private @Nullable CapturedMad response;
        private long responsePosition;

        private Exchange(CapturedMad request, long requestPosition) {
            this.request = request;
            this.requestPosition = requestPosition;
        }
    }

    /** All of a request but what differs from run to run or from hop to hop. */
    private record Question(Lid destination, ByteBuffer bytes) {
        static Question of(CapturedMad request) {
            byte[] mad = Arrays.copyOf(request.mad().bytes(), MadHeader.MAD_SIZE);
            MadHeader.TRANSACTION_ID.set(mad, 0, 0);
            if (request.mad().managementClass().equals(ManagementClass.SUBNET_DIRECTED)) {
                SmpHeader.HOP_POINTER.set(mad, 0, 0);
                Arrays.fill(mad, SmpHeader.RETURN_PATH.offset() / Byte.SIZE, mad.length, (byte) 0);
            }
            return new Question(request.envelope().destination(), ByteBuffer.wrap(mad));
        }
    }

    /** A request is recorded before the kernel rewrites the upper half of its transaction ID. */
    private record Transaction(Lid requester, int managementClass, int lowId) {
        static Transaction of(Lid requester, MadHeader header) {
            return new Transaction(requester, header.managementClass(), (int) header.transactionId());
        }
    }

    public Recording(Path file) {
        point = CaptureReader.read(file, this::add).orElseGet(this::inferPoint);
    }

    private void add(CapturedMad message) {
        position++;
        MadHeader header = message.mad().header();
        if (Method.isResponse(header.method().code())) {
            Exchange exchange =
                    unanswered.remove(Transaction.of(message.envelope().destination(), header));
            if (exchange != null) {
                exchange.response = message;
                exchange.responsePosition = position;
            }
        } else {
            Exchange exchange = new Exchange(message, position);
            exchanges.add(exchange);
            unanswered.put(Transaction.of(message.envelope().source(), header), exchange);
            byQuestion
                    .computeIfAbsent(Question.of(message), _ -> new ArrayDeque<>(1))
                    .add(exchange);
        }
    }

    /** Another program's capture does not say where it was made. Whoever asked the SA stands in for the local port. */
    private CapturePoint inferPoint() {
        Gid gid = new Gid(Gid.DEFAULT_PREFIX, 1);
        return exchanges.stream()
                .map(exchange -> exchange.request)
                .filter(request -> request.mad().managementClass().equals(ManagementClass.ADMINISTRATION)
                        && !request.mad().header().method().equals(Method.REPORT))
                .map(CapturedMad::envelope)
                .map(envelope -> new CapturePoint("replay0", 1, envelope.source(), envelope.destination(), gid))
                .findFirst()
                .orElse(new CapturePoint("replay0", 1, new Lid(1), new Lid(1), gid));
    }

    public CapturePoint point() {
        return point;
    }

    /** When the first request was sent. */
    public Instant start() {
        return exchanges.isEmpty()
                ? Instant.EPOCH
                : exchanges.getFirst().request.time();
    }

    public List<Exchange> exchanges() {
        return exchanges;
    }

    /** Takes the next recorded exchange that asked the same. The last one stays, and answers all further times. */
    public Optional<Exchange> next(CapturedMad request) {
        return Optional.ofNullable(byQuestion.get(Question.of(request)))
                .map(same -> same.size() == 1 ? same.getFirst() : same.removeFirst());
    }

    /**
     * The recorded response or timeout, for a request that is sent now.
     *
     * @param alone whether no other request is under way
     */
    public Reply replyTo(MadHeader request, Exchange exchange, long now, boolean alone, long timeoutNanos) {
        if (alone) {
            burstRecordedAt = exchange.request.time();
            burstStart = now;
        }
        CapturedMad response = exchange.response;
        if (response == null) {
            return new Reply(timeoutNanos, exchange.requestPosition, request.encode(), true);
        }
        byte[] bytes = response.mad().bytes();
        if (bytes.length >= MadHeader.SIZE) {
            MadHeader.TRANSACTION_ID.set(bytes, 0, request.transactionId());
        }
        long due =
                burstStart + Duration.between(burstRecordedAt, response.time()).toNanos();
        return new Reply(Math.clamp(due - now, 0, timeoutNanos - 1), exchange.responsePosition, bytes, false);
    }
}
