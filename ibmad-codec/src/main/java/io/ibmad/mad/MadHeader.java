package io.ibmad.mad;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.codec.mad.Headers;

/**
 * The 24 bytes that start every MAD.
 *
 * <p>Source: IBA 13.4.3.
 */
public final class MadHeader extends Attribute<MadHeader> {
    /** The size of a MAD, in bytes. */
    public static final int MAD_SIZE = 256;

    /** The size of this header, in bytes. */
    public static final int SIZE = 24;

    private static final Layout<MadHeader> LAYOUT = new Layout<>();

    public static final Field<MadHeader> BASE_VERSION = LAYOUT.decimal("BaseVersion", 0, 8);
    public static final Field<MadHeader> MANAGEMENT_CLASS = LAYOUT.hex("MgmtClass", 8, 8);
    public static final Field<MadHeader> CLASS_VERSION = LAYOUT.decimal("ClassVersion", 16, 8);
    public static final Field<MadHeader> METHOD = LAYOUT.typed("Method", 24, 8, Method.class, Method::of);
    public static final Field<MadHeader> STATUS = LAYOUT.hex("Status", 32, 16);
    public static final Field<MadHeader> CLASS_SPECIFIC = LAYOUT.hex("ClassSpecific", 48, 16);
    public static final Field<MadHeader> TRANSACTION_ID = LAYOUT.hex("TransactionID", 64, 64);
    public static final Field<MadHeader> ATTRIBUTE_ID = LAYOUT.hex("AttributeID", 128, 16);
    public static final Field<MadHeader> ATTRIBUTE_MODIFIER = LAYOUT.hex("AttributeModifier", 160, 32);

    public static final AttributeType<MadHeader> TYPE = LAYOUT.type("MADHeader", 0, SIZE, MadHeader::new);

    private MadHeader(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<MadHeader> type() {
        return TYPE;
    }

    /** The version of the MAD format: 1 on InfiniBand. */
    public int baseVersion() {
        return getInt(BASE_VERSION);
    }

    /** The code of the {@link ManagementClass}. */
    public int managementClass() {
        return getInt(MANAGEMENT_CLASS);
    }

    /** The version of the management class. */
    public int classVersion() {
        return getInt(CLASS_VERSION);
    }

    /** What the MAD asks for, or answers. */
    public Method method() {
        return Method.of(getInt(METHOD));
    }

    /** The status of a response, without a directed route's direction bit. */
    public MadStatus status() {
        return MadStatus.of(Headers.statusCode(encode()));
    }

    /** Two bytes that the class defines; on a directed route, the hop pointer and hop count. */
    public int classSpecific() {
        return getInt(CLASS_SPECIFIC);
    }

    /** Pairs a response with its request. Linux replaces the upper 32 bits of a request's. */
    public long transactionId() {
        return get(TRANSACTION_ID);
    }

    /** Which attribute the MAD carries. */
    public int attributeId() {
        return getInt(ATTRIBUTE_ID);
    }

    /** Selects an instance of the attribute, such as a port or a block of a table. */
    public long attributeModifier() {
        return get(ATTRIBUTE_MODIFIER);
    }
}
