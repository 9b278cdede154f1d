package io.ibmad.testkit;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.wire.Ledger;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.SmpHeader;
import io.ibmad.transport.MadAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;

/** One MAD as it left a simulated port. */
public final class SentMad {
    private final byte[] bytes;
    private final MadAddress to;
    private final long nanos;

    SentMad(Ledger.Entry entry) {
        this(entry.bytes(), entry.to(), entry.nanos());
    }

    SentMad(byte[] bytes, MadAddress to, long nanos) {
        this.bytes = bytes.clone();
        this.to = to;
        this.nanos = nanos;
    }

    /** A copy of the whole message. */
    public byte[] bytes() {
        return bytes.clone();
    }

    /** Where it was sent. */
    public MadAddress to() {
        return to;
    }

    /** When it was sent, counted from the building of the fabric. */
    public Duration time() {
        return Duration.ofNanos(nanos);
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
        return type.decode(bytes, managementClass().dataOffset());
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

    /** Prints the headers, and no key. */
    @Override
    public String toString() {
        return managementClass() + " " + method() + " of attribute " + Numbers.hex(attributeId(), 4) + ", modifier "
                + header().attributeModifier() + ", to "
                + route().map(DirectedRoute::toString).orElse("LID " + to.lid()) + " at " + time();
    }
}
