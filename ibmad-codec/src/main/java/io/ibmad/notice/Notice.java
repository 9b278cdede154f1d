package io.ibmad.notice;

import static io.ibmad.attribute.Format.Plain.GID;
import static io.ibmad.attribute.Format.Plain.KEY;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.mad.SmpHeader;
import java.util.Arrays;

/**
 * An event as it travels in a trap or a report. {@link TrapEvent#of} gives its details a type.
 *
 * <p>Source: IBA 13.4.8.2.
 */
public final class Notice extends Attribute<Notice> {
    private static final Layout<Notice> LAYOUT = new Layout<>();

    public static final Field<Notice> IS_GENERIC = LAYOUT.decimal("IsGeneric", 0, 1);
    public static final Field<Notice> NOTICE_TYPE = LAYOUT.decimal("Type", 1, 7);
    public static final Field<Notice> PRODUCER_TYPE = LAYOUT.decimal("ProducerType", 8, 24);
    public static final Field<Notice> TRAP_NUMBER = LAYOUT.decimal("TrapNumber", 32, 16);
    public static final Field<Notice> ISSUER_LID = LAYOUT.decimal("IssuerLID", 48, 16);
    public static final Field<Notice> NOTICE_TOGGLE = LAYOUT.decimal("NoticeToggle", 64, 1);
    public static final Field<Notice> NOTICE_COUNT = LAYOUT.decimal("NoticeCount", 65, 15);
    public static final Field<Notice> DATA_DETAILS = LAYOUT.field("DataDetails", 80, 432, KEY);
    public static final Field<Notice> ISSUER_GID = LAYOUT.field("IssuerGID", 512, 128, GID);

    public static final AttributeType<Notice> TYPE = LAYOUT.type("Notice", 0x0002, 80, Notice::new);

    private Notice(byte[] bytes) {
        super(bytes);
    }

    /** Decodes the shorter notice of an SMP, which ends before the issuer's GID. */
    public static Notice ofSmp(byte[] data) {
        // Data that is too short is not padded, so that decoding refuses it.
        byte[] padded = data.length < SmpHeader.DATA_SIZE ? data : Arrays.copyOf(data, TYPE.size());
        return TYPE.decode(padded).toBuilder().set(ISSUER_GID, new Gid(0, 0)).build();
    }

    @Override
    public AttributeType<Notice> type() {
        return TYPE;
    }

    /** Whether the specification defines the event. If not, a vendor does. */
    public boolean isGeneric() {
        return getFlag(IS_GENERIC);
    }

    /** 0 fatal, 1 urgent, 2 security, 3 subnet management, 4 informational; 127 if there is no notice. */
    public int noticeType() {
        return getInt(NOTICE_TYPE);
    }

    /** 1 adapter, 2 switch, 3 router, 4 class manager; in a vendor's notice, the vendor ID. */
    public int producerType() {
        return getInt(PRODUCER_TYPE);
    }

    /** The number of the {@link Trap}; in a vendor's notice, the device ID. */
    public int trapNumber() {
        return getInt(TRAP_NUMBER);
    }

    /** The port that raised the event. */
    public Lid issuerLid() {
        return new Lid(getInt(ISSUER_LID));
    }

    /** Alternates as notices are taken from an agent's queue. */
    public int noticeToggle() {
        return getInt(NOTICE_TOGGLE);
    }

    /** How many notices the agent has queued. */
    public int noticeCount() {
        return getInt(NOTICE_COUNT);
    }

    /** The bytes that {@link TrapDetails} describes. Dumps hide them, because a security trap quotes a key. */
    public byte[] dataDetails() {
        return getBytes(DATA_DETAILS);
    }

    /** The port that raised the event. Only a report from the subnet administrator has it. */
    public Gid issuerGid() {
        return getGid(ISSUER_GID);
    }

    Gid gid(Field<Notice> detail) {
        return getGid(detail);
    }

    Lid lid(Field<Notice> detail) {
        return new Lid(getInt(detail));
    }

    int number(Field<Notice> detail) {
        return (int) get(detail);
    }
}
