package io.ibmad.sa.record;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;

/**
 * One direction of a link. A switch goes by the LID of its port 0.
 *
 * <p>Source: IBA 15.2.5.13.
 */
public final class LinkRecord extends SaRecord<LinkRecord> {
    private static final Layout<LinkRecord> LAYOUT = new Layout<>();

    public static final Field<LinkRecord> FROM_LID = LAYOUT.decimal("FromLID", 0, 16);
    public static final Field<LinkRecord> FROM_PORT = LAYOUT.decimal("FromPort", 16, 8);
    public static final Field<LinkRecord> TO_PORT = LAYOUT.decimal("ToPort", 24, 8);
    public static final Field<LinkRecord> TO_LID = LAYOUT.decimal("ToLID", 32, 16);

    public static final AttributeType<LinkRecord> TYPE = LAYOUT.type("LinkRecord", 0x0020, 8, LinkRecord::new);

    private LinkRecord(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<LinkRecord> type() {
        return TYPE;
    }

    /** The end port or switch where the link starts. */
    public Lid fromLid() {
        return new Lid(getInt(FROM_LID));
    }

    /** The port where the link starts. */
    public int fromPort() {
        return getInt(FROM_PORT);
    }

    /** The port where the link ends. */
    public int toPort() {
        return getInt(TO_PORT);
    }

    /** The end port or switch where the link ends. */
    public Lid toLid() {
        return new Lid(getInt(TO_LID));
    }
}
