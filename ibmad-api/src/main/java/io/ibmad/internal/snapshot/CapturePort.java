package io.ibmad.internal.snapshot;

import io.ibmad.capture.CapturedMad;
import io.ibmad.capture.Envelope;
import io.ibmad.internal.replay.Recording;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.topology.Topology;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Answers the requests that a capture recorded, in its order. A request that is made again gets the next such answer. */
public final class CapturePort extends SavedPort {
    private final Recording recording;

    /** The number of sleeps after which each exchange was first used. */
    private final Map<Recording.Exchange, Integer> usedAfter = new HashMap<>();

    private int sleeps;

    /** Loads a pcap file. */
    public CapturePort(Path file) {
        this(file, new Recording(file));
    }

    private CapturePort(Path file, Recording recording) {
        super(new Source(
                Source.Kind.CAPTURE,
                file.toString(),
                Optional.of(recording.start())
                        .filter(_ -> !recording.exchanges().isEmpty()),
                recording.point().simulated()
                        || Source.isSimulator(recording.point().adapter())));
        this.recording = recording;
    }

    @Override
    public LocalPort localPort() {
        return LocalPort.of(recording.point());
    }

    @Override
    public Optional<Topology> topology() {
        return Optional.empty();
    }

    @Override
    Instant start() {
        return recording.start();
    }

    @Override
    Arrival answer(byte[] bytes, MadAddress to, long now, long timeoutNanos) {
        Mad mad = Mad.of(bytes, bytes.length);
        Envelope envelope = new Envelope(recording.point().lid(), to.lid(), to.serviceLevel(), to.pKey());
        Recording.Exchange exchange = recording
                .next(new CapturedMad(Instant.EPOCH, envelope, mad))
                .orElseThrow(() -> notHeld("the capture holds no such request"));
        // Counters that were read once would seem to stand still if they were given again for a later time.
        int firstUse = usedAfter.computeIfAbsent(exchange, _ -> sleeps);
        if (firstUse < sleeps
                && mad.managementClass().equals(ManagementClass.PERFORMANCE)
                && mad.header().attributeId() != ClassPortInfo.TYPE.id()) {
            throw notHeld("the capture holds no later reading");
        }
        Recording.Reply reply = recording.replyTo(mad.header(), exchange, now, isIdle(), timeoutNanos);
        return new Arrival(now + reply.delay(), reply.position(), reply.bytes(), reply.isTimeout());
    }

    /** Rates must follow from the time that passed in the capture, whatever the interval that is asked for now. */
    @Override
    OptionalLong moveOn() {
        sleeps++;
        Instant latest = usedAfter.keySet().stream()
                .map(exchange -> exchange.request.time())
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
        return recording.exchanges().stream()
                .map(exchange -> exchange.request.time())
                .filter(time -> time.isAfter(latest))
                .mapToLong(time -> Duration.between(recording.start(), time).toNanos())
                .findFirst();
    }
}
