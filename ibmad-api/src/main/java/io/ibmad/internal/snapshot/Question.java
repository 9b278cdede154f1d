package io.ibmad.internal.snapshot;

import io.ibmad.attribute.AttributeType;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A request, without what differs from one sending to the next.
 *
 * @param sample the sample that it belongs to, from 1, or {@link #ONCE}
 * @param body what selects a port, a record or a register: the request's {@link Bodies body}
 */
public record Question(
        int sample, int managementClass, int classVersion, int method, int attribute, int modifier, ByteBuffer body) {
    /** The sample of what was read only once, and so stands for all samples. */
    public static final int ONCE = 0;

    /** An odd number whose bits look random. */
    private static final long SPREAD = 0x9e37_79b9_7f4a_7c15L;

    private static final ByteBuffer NO_BODY = ByteBuffer.allocate(0);

    /** The question that a request asks, with the modifier in the one form that is kept. */
    static Question of(int sample, byte[] request, int modifier) {
        return new Question(
                sample,
                (int) MadHeader.MANAGEMENT_CLASS.get(request, 0),
                (int) MadHeader.CLASS_VERSION.get(request, 0),
                (int) MadHeader.METHOD.get(request, 0),
                (int) MadHeader.ATTRIBUTE_ID.get(request, 0),
                modifier,
                ByteBuffer.wrap(Bodies.of(request, MadHeader.MAD_SIZE)));
    }

    /** A Get with no data. */
    static Question get(ManagementClass managementClass, AttributeType<?> type) {
        return new Question(
                ONCE, managementClass.code(), managementClass.version(), Method.GET.code(), type.id(), 0, NO_BODY);
    }

    /** Stands for all that an agent was never asked in a class, because it had failed. No attribute has the ID 0. */
    public static Question theRest(int sample, int managementClass) {
        return new Question(sample, managementClass, 0, 0, 0, 0, NO_BODY);
    }

    /** The bytes of the body, which must not be changed. */
    @SuppressWarnings("ByteBufferBackingArray") // a body always wraps a whole array
    public byte[] bodyBytes() {
        return body.array();
    }

    boolean isSmp() {
        return managementClass == ManagementClass.SUBNET.code()
                || managementClass == ManagementClass.SUBNET_DIRECTED.code();
    }

    Question inSample(int other) {
        return other == sample
                ? this
                : new Question(other, managementClass, classVersion, method, attribute, modifier, body);
    }

    Question inClass(ManagementClass other) {
        return new Question(sample, other.code(), classVersion, method, attribute, modifier, body);
    }

    // A snapshot has millions of questions. A record's own methods are slow here, and give many of them the same hash.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Question that
                && modifier == that.modifier
                && sample == that.sample
                && kind() == that.kind()
                && Arrays.equals(bodyBytes(), that.bodyBytes());
    }

    @Override
    public int hashCode() {
        long mixed = (kind() * SPREAD + modifier) * SPREAD + sample;
        for (byte each : bodyBytes()) {
            mixed = mixed * SPREAD + each;
        }
        return Long.hashCode(mixed);
    }

    private long kind() {
        return (long) managementClass << 32 | (long) classVersion << 24 | (long) method << 16 | attribute;
    }
}
