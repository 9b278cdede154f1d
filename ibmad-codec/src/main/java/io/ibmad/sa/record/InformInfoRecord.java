package io.ibmad.sa.record;

import static io.ibmad.attribute.Format.Plain.GID;

import io.ibmad.address.Gid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.notice.InformInfo;
import io.ibmad.sa.SaRecord;

/**
 * A subscription to traps.
 *
 * <p>Source: IBA 15.2.5.12.
 */
public final class InformInfoRecord extends SaRecord<InformInfoRecord> {
    private static final Layout<InformInfoRecord> LAYOUT = new Layout<>();

    public static final Field<InformInfoRecord> SUBSCRIBER_GID = LAYOUT.field("SubscriberGID", 0, 128, GID);
    public static final Field<InformInfoRecord> SUBSCRIBER_ENUM = LAYOUT.decimal("Enum", 128, 16);
    private static final Embedded<InformInfoRecord, InformInfo> INFORM_INFO =
            new Embedded<>(LAYOUT, InformInfo.TYPE, 24);

    public static final AttributeType<InformInfoRecord> TYPE =
            LAYOUT.type("InformInfoRecord", 0x00f3, 60, InformInfoRecord::new);

    private InformInfoRecord(byte[] bytes) {
        super(bytes);
    }

    /** Puts a record together from its parts. */
    public static InformInfoRecord of(Gid subscriberGid, int subscriberEnum, InformInfo informInfo) {
        return TYPE.builder()
                .set(SUBSCRIBER_GID, subscriberGid)
                .set(SUBSCRIBER_ENUM, subscriberEnum)
                .set(INFORM_INFO.whole(), informInfo.encode())
                .build();
    }

    /** Where a field of the embedded {@link InformInfo} lies in this record, for a query to set. */
    public static Field<InformInfoRecord> field(Field<InformInfo> field) {
        return INFORM_INFO.field(field);
    }

    @Override
    public AttributeType<InformInfoRecord> type() {
        return TYPE;
    }

    /** The port that subscribed. */
    public Gid subscriberGid() {
        return getGid(SUBSCRIBER_GID);
    }

    /** Tells the subscriptions of one port apart. */
    public int subscriberEnum() {
        return getInt(SUBSCRIBER_ENUM);
    }

    /** What the port subscribed to. */
    public InformInfo informInfo() {
        return INFORM_INFO.decode(this);
    }
}
