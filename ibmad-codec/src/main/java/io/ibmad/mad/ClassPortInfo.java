package io.ibmad.mad;

import static io.ibmad.attribute.Format.Plain.GID;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * What the agent of a general services class can do, and where to reach it after a redirect.
 *
 * <p>Source: IBA 13.4.8.1.
 */
public final class ClassPortInfo extends Attribute<ClassPortInfo> {
    private static final Layout<ClassPortInfo> LAYOUT = new Layout<>();

    public static final Field<ClassPortInfo> BASE_VERSION = LAYOUT.decimal("BaseVersion", 0, 8);
    public static final Field<ClassPortInfo> CLASS_VERSION = LAYOUT.decimal("ClassVersion", 8, 8);
    public static final Field<ClassPortInfo> CAPABILITY_MASK = LAYOUT.hex("CapabilityMask", 16, 16);
    public static final Field<ClassPortInfo> CAPABILITY_MASK_2 = LAYOUT.hex("CapabilityMask2", 32, 27);
    public static final Field<ClassPortInfo> RESP_TIME_VALUE = LAYOUT.decimal("RespTimeValue/RespTimeVal", 59, 5);
    public static final Field<ClassPortInfo> REDIRECT_GID = LAYOUT.field("RedirectGID", 64, 128, GID);
    public static final Field<ClassPortInfo> REDIRECT_TC = LAYOUT.hex("RedirectTC", 192, 8);
    public static final Field<ClassPortInfo> REDIRECT_SL = LAYOUT.decimal("RedirectSL", 200, 4);
    public static final Field<ClassPortInfo> REDIRECT_FL = LAYOUT.hex("RedirectFL", 204, 20);
    public static final Field<ClassPortInfo> REDIRECT_LID = LAYOUT.decimal("RedirectLID", 224, 16);
    public static final Field<ClassPortInfo> REDIRECT_P_KEY = LAYOUT.hex("RedirectP_Key/RedirectPKey", 240, 16);
    public static final Field<ClassPortInfo> REDIRECT_QP = LAYOUT.hex("RedirectQP", 264, 24);
    public static final Field<ClassPortInfo> REDIRECT_Q_KEY = LAYOUT.hex("RedirectQ_Key/RedirectQKey", 288, 32);
    public static final Field<ClassPortInfo> TRAP_GID = LAYOUT.field("TrapGID", 320, 128, GID);
    public static final Field<ClassPortInfo> TRAP_TC = LAYOUT.hex("TrapTC", 448, 8);
    public static final Field<ClassPortInfo> TRAP_SL = LAYOUT.decimal("TrapSL", 456, 4);
    public static final Field<ClassPortInfo> TRAP_FL = LAYOUT.hex("TrapFL", 460, 20);
    public static final Field<ClassPortInfo> TRAP_LID = LAYOUT.decimal("TrapLID", 480, 16);
    public static final Field<ClassPortInfo> TRAP_P_KEY = LAYOUT.hex("TrapP_Key/TrapPKey", 496, 16);
    public static final Field<ClassPortInfo> TRAP_HL = LAYOUT.decimal("TrapHL", 512, 8);
    public static final Field<ClassPortInfo> TRAP_QP = LAYOUT.hex("TrapQP", 520, 24);
    public static final Field<ClassPortInfo> TRAP_Q_KEY = LAYOUT.hex("TrapQ_Key/TrapQKey", 544, 32);

    public static final AttributeType<ClassPortInfo> TYPE =
            LAYOUT.type("ClassPortInfo", 0x0001, 72, ClassPortInfo::new);

    private ClassPortInfo(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<ClassPortInfo> type() {
        return TYPE;
    }

    /** The highest MAD format version that the agent knows. */
    public int baseVersion() {
        return getInt(BASE_VERSION);
    }

    /** The highest version of the class that the agent knows. */
    public int classVersion() {
        return getInt(CLASS_VERSION);
    }

    /** Optional features; the class defines the upper eight bits. */
    public int capabilityMask() {
        return getInt(CAPABILITY_MASK);
    }

    /** Further optional features of the class. */
    public int capabilityMask2() {
        return getInt(CAPABILITY_MASK_2);
    }

    /** The agent answers within 4.096 microseconds times two to this power. */
    public int respTimeValue() {
        return getInt(RESP_TIME_VALUE);
    }

    /** The GID to send to; zero if no global route header is needed. */
    public Gid redirectGid() {
        return getGid(REDIRECT_GID);
    }

    /** The traffic class to send with. */
    public int redirectTc() {
        return getInt(REDIRECT_TC);
    }

    /** The service level to send with. */
    public int redirectSl() {
        return getInt(REDIRECT_SL);
    }

    /** The flow label to send with. */
    public int redirectFl() {
        return getInt(REDIRECT_FL);
    }

    /** The LID to send to; zero if only the GID names the target. */
    public Lid redirectLid() {
        return new Lid(getInt(REDIRECT_LID));
    }

    /** The partition to send in. */
    public PKey redirectPKey() {
        return new PKey(getInt(REDIRECT_P_KEY));
    }

    /** The queue pair to send to. */
    public int redirectQp() {
        return getInt(REDIRECT_QP);
    }

    /** The Q_Key of that queue pair. */
    public long redirectQKey() {
        return get(REDIRECT_Q_KEY);
    }

    /** The GID that the agent sends its traps to. */
    public Gid trapGid() {
        return getGid(TRAP_GID);
    }

    /** The traffic class of its traps. */
    public int trapTc() {
        return getInt(TRAP_TC);
    }

    /** The service level of its traps. */
    public int trapSl() {
        return getInt(TRAP_SL);
    }

    /** The flow label of its traps. */
    public int trapFl() {
        return getInt(TRAP_FL);
    }

    /** The LID that the agent sends its traps to. */
    public Lid trapLid() {
        return new Lid(getInt(TRAP_LID));
    }

    /** The partition of its traps. */
    public PKey trapPKey() {
        return new PKey(getInt(TRAP_P_KEY));
    }

    /** The hop limit of its traps. */
    public int trapHl() {
        return getInt(TRAP_HL);
    }

    /** The queue pair that the agent sends its traps to. */
    public int trapQp() {
        return getInt(TRAP_QP);
    }

    /** The Q_Key of that queue pair. */
    public long trapQKey() {
        return get(TRAP_Q_KEY);
    }
}
