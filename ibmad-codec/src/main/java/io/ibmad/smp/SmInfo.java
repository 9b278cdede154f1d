package io.ibmad.smp;

import io.ibmad.address.Guid;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;

/**
 * What a subnet manager says of itself. Only a port that runs one answers.
 *
 * <p>Source: IBA 14.2.5.13.
 */
public final class SmInfo extends SmpAttribute<SmInfo> {

    private static final Layout<SmInfo> LAYOUT = new Layout<>();

    public static final Field<SmInfo> GUID = LAYOUT.hex("GUID/SmInfoGuid", 0, 64);
    public static final Field<SmInfo> SM_KEY = LAYOUT.field("SM_Key/SmInfoKey", 64, 64, Format.Plain.KEY);
    public static final Field<SmInfo> ACT_COUNT = LAYOUT.decimal("ActCount/SmActivity", 128, 32);
    public static final Field<SmInfo> PRIORITY = LAYOUT.decimal("Priority/SmPriority", 160, 4);
    public static final Field<SmInfo> STATE = LAYOUT.decimal("SMState/SmState", 164, 4);

    public static final AttributeType<SmInfo> TYPE = LAYOUT.type("SMInfo", 0x0020, 21, SmInfo::new);

    private SmInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SmInfo> type() {
        return TYPE;
    }

    /** The GUID of the manager's port. */
    public Guid guid() {
        return new Guid(get(GUID));
    }

    /** The key that managers share; it reads as zero unless the request carried it. */
    public long smKey() {
        return get(SM_KEY);
    }

    /** A count that rises while the manager works. */
    public long actCount() {
        return get(ACT_COUNT);
    }

    /** The manager with the highest priority becomes master. */
    public int priority() {
        return getInt(PRIORITY);
    }

    /** The manager's role. */
    public SmState state() {
        return SmState.of(getInt(STATE));
    }
}
