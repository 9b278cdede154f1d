package io.ibmad.testkit;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.capture.CapturedMad;
import io.ibmad.capture.Envelope;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.wire.Entry;
import io.ibmad.internal.sim.wire.Entry.Fate;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.transport.MadAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One MAD as it left a simulated port, and what had become of it when the log was read. */
public final class SentMad {
    private final byte[] bytes;
    private final SimulatedPort from;
    private final Lid fromLid;
    private final MadAddress to;
    private final long nanos;
    private final Fate fate;
    private final @Nullable Mad response;
    private final Duration waited;

    SentMad(Simulation simulation, Entry entry) {
        bytes = entry.bytes();
        from = new SimulatedPort(simulation, entry.from);
        fromLid = new Lid(entry.fromLid);
        to = entry.to;
        nanos = entry.nanos;
        fate = entry.fate();
        byte[] answer = entry.response();
        response = answer == null ? null : Mad.of(answer, answer.length);
        waited = Duration.ofNanos(entry.waitedNanos());
    }

    /** A request that has just reached its node. */
    SentMad(Simulation simulation, Request request) {
        this(simulation, new Entry(request.mad(), request.source(), request.to(), simulation.time.now(), Fate.WAITING));
    }

    /** A copy of the whole message. */
    public byte[] bytes() {
        return bytes.clone();
    }

    /** The port that sent it. */
    public SimulatedPort from() {
        return from;
    }

    /** Where it was sent. */
    public MadAddress to() {
        return to;
    }

    /** When it was sent, counted from the building of the fabric. */
    public Duration time() {
        return Duration.ofNanos(nanos);
    }

    /** The response that its sender got, whatever the status. One that was lost or came too late does not count. */
    public Optional<Mad> response() {
        return Optional.ofNullable(response);
    }

    /** Whether its sender's timeout passed without a response. */
    public boolean timedOut() {
        return fate == Fate.TIMED_OUT;
    }

    /** The common header. */
    public MadHeader header() {
        return MadHeader.TYPE.decode(bytes);
    }

    /** The management class. */
    public ManagementClass managementClass() {
        return ManagementClass.of(bytes);
    }

    /** The method. */
    public Method method() {
        return Method.of((int) MadHeader.METHOD.get(bytes, 0));
    }

    /** The attribute ID, which means something only within its class. */
    public int attributeId() {
        return (int) MadHeader.ATTRIBUTE_ID.get(bytes, 0);
    }

    /** Decodes its data as an attribute of this type. */
    public <A extends Attribute<A>> A data(AttributeType<A> type) {
        return type.decode(bytes, managementClass().dataOffset(attributeId()));
    }

    /** The route of a directed SMP. */
    public Optional<DirectedRoute> route() {
        if (managementClass().code() != ManagementClass.SUBNET_DIRECTED.code()) {
            return Optional.empty();
        }
        SmpHeader header = SmpHeader.TYPE.decode(bytes);
        byte[] path = header.initialPath();
        DirectedRoute route = DirectedRoute.of(IntStream.rangeClosed(1, header.hopCount())
                .map(hop -> Byte.toUnsignedInt(path[hop]))
                .toArray());
        return Optional.of(to.lid().equals(Lid.PERMISSIVE) ? route : route.startingAt(to.lid()));
    }

    /** Prints its time, address, attribute and fate, and no key. */
    @Override
    public String toString() {
        Envelope envelope = new Envelope(fromLid, to.lid(), 0, 0);
        int modifier = (int) MadHeader.ATTRIBUTE_MODIFIER.get(bytes, 0);
        return Report.seconds(time()) + ": " + new CapturedMad(Instant.EPOCH, envelope, Mad.of(bytes, bytes.length))
                + (modifier == 0 ? "" : ", modifier " + Integer.toUnsignedString(modifier))
                + route().map(route -> ", route " + route).orElse("")
                + describeFate();
    }

    private String describeFate() {
        return switch (fate) {
            case SENT -> "";
            case WAITING -> ": no answer yet";
            case ABANDONED -> ": no answer before its port was closed";
            case TIMED_OUT -> ": timed out after " + Report.seconds(waited);
            case ANSWERED -> {
                MadStatus status = response().orElseThrow().header().status();
                yield ": answered after " + Report.seconds(waited)
                        + (status.code() == 0 ? "" : " with status " + status);
            }
        };
    }
}
