package io.ibmad.internal.wire;

import io.ibmad.attribute.AttributeType;
import io.ibmad.mad.MadHeader;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;

/** How a request to the subnet administrator carries its query. */
public final class SaRequests {
    private SaRequests() {}

    /** Writes the attribute modifier, the component mask and the record into a request. */
    public static void encode(SaQuery<?> query, byte[] mad) {
        MadHeader.ATTRIBUTE_MODIFIER.set(mad, 0, Integer.toUnsignedLong(query.modifier()));
        SaHeader.COMPONENT_MASK.set(mad, 0, query.componentMask());
        query.template().encode(mad, SaHeader.SIZE);
    }

    /**
     * Decodes the query in a request.
     *
     * @throws io.ibmad.failure.MalformedMadException if the MAD ends before the record does
     */
    public static <R extends SaRecord<R>> SaQuery<R> decode(AttributeType<R> type, byte[] mad) {
        long mask = SaHeader.TYPE.decode(mad).componentMask();
        return SaQuery.of(type.decode(mad, SaHeader.SIZE), mask)
                .withModifier((int) MadHeader.ATTRIBUTE_MODIFIER.get(mad, 0));
    }
}
