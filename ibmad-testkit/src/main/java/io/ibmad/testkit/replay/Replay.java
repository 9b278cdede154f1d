package io.ibmad.testkit.replay;

import io.ibmad.capture.CapturePoint;
import io.ibmad.capture.CapturedMad;
import io.ibmad.capture.Envelope;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.FileFormatException;
import io.ibmad.failure.TransportException;
import io.ibmad.link.PhysicalState;
import io.ibmad.link.PortState;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.testkit.replay.Recording.Exchange;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A port that answers from a capture: {@code Fabric.open(Replay.of(file))}.
 *
 * <p>A request gets the response that the same request got in the capture, or its timeout, at once. Asked again, it
 * gets the next such response, and in the end the last one for ever. A request that the capture does not hold fails
 * with a {@link TransportException}. Requests that others sent to the port, such as traps, arrive once they are claimed.
 */
public final class Replay implements MadTransport {
    private final String name;
    private final Recording recording;
    private final Queue<Arrival> arrivals = new PriorityQueue<>(Comparator.comparingLong(Arrival::position));
    private boolean woken;
    private boolean closed;

    /** What is ready to be received. Arrivals keep the capture's order, on which the next requests may depend. */
    private record Arrival(long position, Consumer<Delivery> filler) {}

    private Replay(Path file) {
        name = "the replay of " + file;
        recording = new Recording(file);
    }

    /**
     * Loads a pcap file from ibmad or {@code ibdump}.
     *
     * @throws FileFormatException if it is unreadable or damaged
     */
    public static Replay of(Path file) {
        return new Replay(file);
    }

    @Override
    public LocalPort localPort() {
        CapturePoint point = recording.point();
        return new LocalPort(
                point.adapter(),
                point.port(),
                LocalPort.LinkLayer.INFINIBAND,
                point.lid().isUnicast() ? PortState.ACTIVE : PortState.INIT,
                PhysicalState.LINK_UP,
                "",
                point.lid(),
                0,
                point.smLid(),
                0,
                point.gid(),
                0);
    }

    @Override
    public Timekeeper clock() {
        return Timekeeper.SYSTEM;
    }

    @Override
    public synchronized void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        checkOpen("send to");
        if (timeoutMillis == NO_RESPONSE) {
            return;
        }
        Envelope envelope = new Envelope(recording.point().lid(), to.lid(), to.serviceLevel(), to.pKey());
        CapturedMad request = new CapturedMad(Instant.EPOCH, envelope, Mad.of(mad, length));
        Exchange exchange = recording
                .next(request)
                .orElseThrow(() -> new TransportException(
                        "answer from", name, "it holds no such request as " + request, "Record the same calls"));
        boolean timeout = exchange.response == null;
        byte[] answer = exchange.response == null
                ? request.mad().header().encode()
                : exchange.response.mad().bytes();
        if (answer.length >= MadHeader.SIZE) {
            MadHeader.TRANSACTION_ID.set(answer, 0, request.mad().header().transactionId());
        }
        add(exchange.responsePosition, answer, timeout, null);
    }

    @Override
    public synchronized Claim claim(ManagementClass managementClass, Set<Method> methods) {
        checkOpen("serve " + managementClass + " on");
        for (Exchange exchange : recording.exchanges()) {
            CapturedMad request = exchange.request;
            Envelope way = request.envelope();
            if (way.destination().equals(recording.point().lid())
                    && request.mad().managementClass().equals(managementClass)
                    && methods.contains(request.mad().header().method())) {
                MadAddress source = MadAddress.generalServices(way.source(), way.serviceLevel(), way.pKey());
                add(exchange.requestPosition, request.mad().bytes(), false, source);
            }
        }
        return () -> {};
    }

    private void add(long position, byte[] bytes, boolean timeout, @Nullable MadAddress source) {
        arrivals.add(new Arrival(
                position,
                into -> System.arraycopy(bytes, 0, into.prepare(bytes.length, timeout, source), 0, bytes.length)));
        notifyAll();
    }

    @Override
    public synchronized boolean receive(Delivery into, long deadline) {
        checkOpen("receive on");
        try {
            while (arrivals.isEmpty() && !woken && clock().nanos() < deadline) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - clock().nanos());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        woken = false;
        Arrival arrival = arrivals.poll();
        if (arrival != null) {
            arrival.filler.accept(into);
        }
        return arrival != null;
    }

    @Override
    public synchronized void wake() {
        woken = true;
        notifyAll();
    }

    @Override
    public synchronized void close() {
        closed = true;
        wake();
    }

    private void checkOpen(String operation) {
        if (closed) {
            throw new FabricClosedException(operation, name, "the port is closed");
        }
    }
}
