package io.ibmad.internal.sa;

import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Incoming;
import io.ibmad.internal.engine.Targets;
import io.ibmad.mad.MadHeader;
import io.ibmad.notice.Notice;
import io.ibmad.notice.TrapEvent;
import io.ibmad.sa.SaHeader;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Consumer;

/** Acknowledges the subnet administrator's reports, and passes each on once. One thread at a time calls it. */
final class Reports implements Consumer<Incoming> {
    /**
     * How long a report is remembered. That must be longer than a sender goes on repeating it, but not much longer,
     * because a sender that restarts uses its transaction IDs again.
     */
    private static final long MEMORY_NANOS = Duration.ofSeconds(10).toNanos();

    private static final int MOST_REMEMBERED = 65_536;

    private static final int NOTICE = Notice.TYPE.id();

    private record Report(Lid source, long transactionId, Notice notice) {}

    private final Engine engine;
    private final Consumer<TrapEvent> events;
    private final SequencedMap<Report, Long> seenAt = new LinkedHashMap<>();

    Reports(Engine engine, Consumer<TrapEvent> events) {
        this.engine = engine;
        this.events = events;
    }

    @Override
    public void accept(Incoming incoming) {
        byte[] mad = incoming.mad();
        Lid source = incoming.source().lid();
        if (MadHeader.ATTRIBUTE_ID.get(mad, 0) != NOTICE || !isAdministrator(source)) {
            return;
        }
        // The acknowledgement goes first, because a cold JVM takes longer to decode a notice than OpenSM waits.
        // A repeat means that the last acknowledgement was lost, so it gets one too.
        Headers.turnIntoResponse(mad, MadStatus.OK);
        try {
            engine.respond(mad, incoming.source());
        } finally {
            Notice notice = Notice.TYPE.decode(mad, SaHeader.SIZE);
            if (isNew(new Report(source, MadHeader.TRANSACTION_ID.get(mad, 0), notice))) {
                events.accept(TrapEvent.of(notice));
            }
        }
    }

    /** Any port can send a report. The local port is read again before one is dropped, in case of a failover. */
    private boolean isAdministrator(Lid source) {
        Targets targets = engine.targets();
        return source.equals(targets.administratorLid(targets.localPort()))
                || source.equals(targets.administratorLid(targets.refresh()));
    }

    private boolean isNew(Report report) {
        long now = engine.clock().nanos();
        while (!seenAt.isEmpty()
                && (seenAt.size() > MOST_REMEMBERED || now - seenAt.firstEntry().getValue() > MEMORY_NANOS)) {
            seenAt.pollFirstEntry();
        }
        return seenAt.putIfAbsent(report, now) == null;
    }
}
