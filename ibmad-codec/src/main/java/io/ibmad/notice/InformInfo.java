package io.ibmad.notice;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format.Plain;
import io.ibmad.attribute.Layout;

/**
 * Asks the subnet administrator to start or stop forwarding notices. A field with every bit set matches all.
 *
 * <p>Source: IBA 13.4.8.3.
 */
public final class InformInfo extends Attribute<InformInfo> {
    /**
     * The response time that a subscription announces: 4.096 microseconds times two to this power is about a second.
     */
    private static final int RESPONSE_TIME = 18;

    private static final Layout<InformInfo> LAYOUT = new Layout<>();

    public static final Field<InformInfo> GID = LAYOUT.field("GID", 0, 128, Plain.GID);
    public static final Field<InformInfo> LID_RANGE_BEGIN = LAYOUT.decimal("LIDRangeBegin", 128, 16);
    public static final Field<InformInfo> LID_RANGE_END = LAYOUT.decimal("LIDRangeEnd", 144, 16);
    public static final Field<InformInfo> IS_GENERIC = LAYOUT.decimal("IsGeneric", 176, 8);
    public static final Field<InformInfo> SUBSCRIBE = LAYOUT.decimal("Subscribe", 184, 8);
    public static final Field<InformInfo> NOTICE_TYPE = LAYOUT.hex("Type", 192, 16);
    public static final Field<InformInfo> TRAP_NUMBER = LAYOUT.decimal("TrapNumber", 208, 16);
    public static final Field<InformInfo> QPN = LAYOUT.hex("QPN", 224, 24);
    public static final Field<InformInfo> RESP_TIME_VALUE = LAYOUT.decimal("RespTimeValue", 251, 5);
    public static final Field<InformInfo> PRODUCER_TYPE = LAYOUT.hex("ProducerType", 264, 24);

    public static final AttributeType<InformInfo> TYPE = LAYOUT.type("InformInfo", 0x0003, 36, InformInfo::new);

    private InformInfo(byte[] bytes) {
        super(bytes);
    }

    /** Starts or ends a subscription of queue pair 1 to every generic trap of every port. */
    public static InformInfo allTraps(boolean subscribe) {
        return TYPE.builder()
                .set(LID_RANGE_BEGIN, LID_RANGE_BEGIN.max())
                .set(IS_GENERIC, true)
                .set(SUBSCRIBE, subscribe)
                .set(NOTICE_TYPE, NOTICE_TYPE.max())
                .set(TRAP_NUMBER, TRAP_NUMBER.max())
                .set(QPN, 1)
                .set(RESP_TIME_VALUE, RESPONSE_TIME)
                .set(PRODUCER_TYPE, PRODUCER_TYPE.max())
                .build();
    }

    @Override
    public AttributeType<InformInfo> type() {
        return TYPE;
    }

    /** The only issuer of interest; if zero, the LID range applies. */
    public Gid gid() {
        return getGid(GID);
    }

    /** The first issuer of interest, or the permissive LID for all. */
    public Lid lidRangeBegin() {
        return new Lid(getInt(LID_RANGE_BEGIN));
    }

    /** The last issuer of interest, or 0 for the first alone. */
    public Lid lidRangeEnd() {
        return new Lid(getInt(LID_RANGE_END));
    }

    /** Whether this is about the specification's events rather than vendors'. */
    public boolean isGeneric() {
        return getFlag(IS_GENERIC);
    }

    /** Whether this starts the subscription rather than ends it. */
    public boolean isSubscribe() {
        return getFlag(SUBSCRIBE);
    }

    /** The {@link Notice#noticeType()} of interest. */
    public int noticeType() {
        return getInt(NOTICE_TYPE);
    }

    /** The {@link Notice#trapNumber()} of interest. */
    public int trapNumber() {
        return getInt(TRAP_NUMBER);
    }

    /** The queue pair that receives the reports. */
    public int qpn() {
        return getInt(QPN);
    }

    /** The subscriber acknowledges within 4.096 microseconds times two to this power. */
    public int respTimeValue() {
        return getInt(RESP_TIME_VALUE);
    }

    /** The {@link Notice#producerType()} of interest. */
    public int producerType() {
        return getInt(PRODUCER_TYPE);
    }

    /** Whether this subscription asks for the notice. */
    public boolean covers(Notice notice) {
        return isGeneric() == notice.isGeneric()
                && coversIssuer(notice)
                && covers(NOTICE_TYPE, notice.noticeType())
                && covers(TRAP_NUMBER, notice.trapNumber())
                && covers(PRODUCER_TYPE, notice.producerType());
    }

    private boolean covers(Field<InformInfo> field, int value) {
        return get(field) == field.max() || get(field) == value;
    }

    private boolean coversIssuer(Notice notice) {
        if (!gid().equals(new Gid(0, 0))) {
            return gid().equals(notice.issuerGid());
        }
        int issuer = notice.issuerLid().value();
        return covers(LID_RANGE_BEGIN, issuer) || (issuer > get(LID_RANGE_BEGIN) && issuer <= get(LID_RANGE_END));
    }
}
