package io.ibmad.testkit;

import io.ibmad.capture.CapturedMad;
import io.ibmad.capture.Envelope;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.FileFormatException;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.replay.Recording;
import io.ibmad.internal.replay.Recording.Exchange;
import io.ibmad.internal.sim.replay.Playback;
import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * A port that answers from a capture: {@code Fabric.open(Replay.of(file))}.
 *
 * <p>A request gets the response that the same request got in the capture, or its timeout, after as much
 * {@linkplain #clock simulated time}. Asked again, it
 * gets the next such response, and in the end the last one for ever. A request that the capture does not hold fails
 * with a {@link TransportException}. Requests that others sent to the port, such as traps, arrive once they are claimed.
 */
public final class Replay implements MadTransport {
    private final String file;
    private final String name;
    private final Recording recording;
    private final Scheduler scheduler;
    private final SimulatedClock clock;
    private final Playback playback;
    private boolean closed;

    private Replay(Path file) {
        this.file = file.toString();
        name = "the replay of " + file;
        recording = new Recording(file);
        scheduler = new Scheduler(recording.start());
        clock = new SimulatedClock(scheduler);
        playback = new Playback(scheduler.timeline());
        scheduler.run(() -> scheduler.add(playback));
    }

    /**
     * Loads a pcap file from ibmad or {@code ibdump}. The latter does not name its port, so the replay takes the first
     * port that asks the subnet administrator, or else LID 1.
     *
     * @throws FileFormatException if it is unreadable or damaged
     */
    public static Replay of(Path file) {
        return new Replay(file);
    }

    @Override
    public LocalPort localPort() {
        return LocalPort.of(recording.point());
    }

    @Override
    public Source source() {
        return new Source(
                Source.Kind.CAPTURE,
                file,
                Optional.of(recording.start()),
                recording.point().simulated()
                        || Source.isSimulator(recording.point().adapter()));
    }

    /** Starts at the capture's first request. The pauses between calls pass if a call sleeps or the test advances it. */
    @Override
    public SimulatedClock clock() {
        return clock;
    }

    @Override
    public void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        Envelope envelope = new Envelope(recording.point().lid(), to.lid(), to.serviceLevel(), to.pKey());
        CapturedMad request = new CapturedMad(Instant.EPOCH, envelope, Mad.of(mad, length));
        scheduler.run(() -> {
            checkOpen("send to");
            if (timeoutMillis != NO_RESPONSE) {
                Exchange exchange = recording
                        .next(request)
                        .orElseThrow(() -> new TransportException(
                                "answer from",
                                name,
                                "it holds no such request as " + request,
                                "Record the same calls"));
                playback.answer(recording, request.mad().header(), exchange, Duration.ofMillis(timeoutMillis));
            }
        });
    }

    @Override
    public Claim claim(ManagementClass managementClass, Set<Method> methods) {
        scheduler.run(() -> {
            checkOpen("serve " + managementClass + " on");
            for (Exchange exchange : recording.exchanges()) {
                Mad request = exchange.request.mad();
                Envelope way = exchange.request.envelope();
                if (way.destination().equals(recording.point().lid())
                        && request.managementClass().equals(managementClass)
                        && methods.contains(request.header().method())) {
                    playback.pass(exchange, MadAddress.generalServices(way.source(), way.serviceLevel(), way.pKey()));
                }
            }
        });
        return () -> {};
    }

    @Override
    public boolean receive(Delivery into, long deadline) {
        return scheduler.call(() -> {
            checkOpen("receive on");
            scheduler.awaitDelivery(playback, deadline);
            return playback.take(into);
        });
    }

    @Override
    public void wake() {
        scheduler.run(playback::wake);
    }

    @Override
    public void close() {
        scheduler.run(() -> {
            closed = true;
            playback.wake();
            scheduler.remove(playback);
        });
    }

    private void checkOpen(String operation) {
        if (closed) {
            throw new FabricClosedException(operation, name, "the port is closed");
        }
    }
}
