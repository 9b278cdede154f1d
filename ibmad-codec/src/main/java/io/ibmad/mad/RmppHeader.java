package io.ibmad.mad;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The header of the reliable multi-packet protocol, at offsets from the start of the MAD. The transport segments and
 * reassembles; a sender only marks the message as RMPP data, which {@link Mad#withData} does for long data.
 *
 * <p>Source: IBA 13.6.2.1.
 */
public final class RmppHeader extends Attribute<RmppHeader> {
    private static final Layout<RmppHeader> LAYOUT = new Layout<>();

    public static final Field<RmppHeader> VERSION = LAYOUT.decimal("RMPPVersion", 192, 8);
    public static final Field<RmppHeader> PACKET_TYPE = LAYOUT.decimal("RMPPType", 200, 8);
    public static final Field<RmppHeader> RESPONSE_TIME = LAYOUT.decimal("RRespTime", 208, 5);
    public static final Field<RmppHeader> LAST = LAYOUT.decimal("RMPPFlags.Last", 213, 1);
    public static final Field<RmppHeader> FIRST = LAYOUT.decimal("RMPPFlags.First", 214, 1);
    public static final Field<RmppHeader> ACTIVE = LAYOUT.decimal("RMPPFlags.Active", 215, 1);
    public static final Field<RmppHeader> STATUS = LAYOUT.decimal("RMPPStatus", 216, 8);
    public static final Field<RmppHeader> SEGMENT_NUMBER = LAYOUT.decimal("SegmentNumber", 224, 32);
    public static final Field<RmppHeader> PAYLOAD_LENGTH = LAYOUT.decimal("PayloadLength", 256, 32);

    public static final AttributeType<RmppHeader> TYPE = LAYOUT.type("RMPPHeader", 0, 36, RmppHeader::new);

    private RmppHeader(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<RmppHeader> type() {
        return TYPE;
    }

    /** Whether the MAD is part of an RMPP transfer. If not, the other fields mean nothing. */
    public boolean isActive() {
        return getFlag(ACTIVE);
    }

    /** The segment's place in the transfer, from 1. */
    public long segmentNumber() {
        return get(SEGMENT_NUMBER);
    }

    /** Counts the class header once for each segment, so it is not the length of a reassembled message. */
    public long payloadLength() {
        return get(PAYLOAD_LENGTH);
    }
}
