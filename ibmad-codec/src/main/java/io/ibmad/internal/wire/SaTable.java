package io.ibmad.internal.wire;

import static io.ibmad.mad.MadHeader.MAD_SIZE;

import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.RmppHeader;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaRecord;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The reply to a GetTable, as RMPP reassembles it: the headers once, then every record at a fixed stride. */
public final class SaTable {
    private static final int STRIDE_UNIT = 8;

    private SaTable() {}

    /**
     * Decodes the records of a successful reply, which fills the array.
     *
     * @throws MalformedMadException if the stride does not suit the type, or the table is truncated
     */
    public static <R extends SaRecord<R>> List<R> decode(AttributeType<R> type, byte[] reply) {
        int stride = SaHeader.TYPE.decode(reply).attributeOffset() * STRIDE_UNIT;
        int length = reply.length - SaHeader.SIZE;
        if (length == 0
                || (stride == 0 && IntStream.range(SaHeader.SIZE, reply.length).allMatch(i -> reply[i] == 0))) {
            return List.of();
        }
        if (stride < type.size() || stride > MAD_SIZE) {
            throw malformed(
                    type, "its records are said to be " + stride + " bytes apart, and one takes " + type.size());
        }
        if (length % stride != 0 || isFirstOfSeveralSegments(reply)) {
            throw malformed(type, "it is truncated after " + length + " bytes, in record " + (length / stride + 1));
        }
        return IntStream.range(0, length / stride)
                .mapToObj(i -> type.decode(reply, SaHeader.SIZE + i * stride))
                .toList();
    }

    /** Encodes the successful reply to a request. All records are of one type. */
    public static byte[] encode(byte[] request, List<? extends SaRecord<?>> records) {
        int units =
                records.isEmpty() ? 0 : Math.ceilDiv(records.getFirst().type().size(), STRIDE_UNIT);
        int stride = units * STRIDE_UNIT;
        byte[] reply = Arrays.copyOf(Arrays.copyOf(request, SaHeader.SIZE), SaHeader.SIZE + records.size() * stride);
        Headers.turnIntoResponse(reply, MadStatus.OK);
        Headers.activateRmpp(reply);
        RmppHeader.FIRST.set(reply, 0, 1);
        RmppHeader.LAST.set(reply, 0, reply.length <= MAD_SIZE ? 1 : 0);
        SaHeader.SM_KEY.set(reply, 0, 0);
        SaHeader.ATTRIBUTE_OFFSET.set(reply, 0, units);
        int offset = SaHeader.SIZE;
        for (SaRecord<?> record : records) {
            record.encode(reply, offset);
            offset += stride;
        }
        return reply;
    }

    /**
     * A table that was cut between two records looks whole, except that its one full segment is not marked as the last.
     */
    private static boolean isFirstOfSeveralSegments(byte[] reply) {
        return reply.length == MAD_SIZE && RmppHeader.ACTIVE.get(reply, 0) == 1 && RmppHeader.LAST.get(reply, 0) == 0;
    }

    private static MalformedMadException malformed(AttributeType<?> type, String problem) {
        return new MalformedMadException("decode", "the " + type + " table", problem);
    }
}
