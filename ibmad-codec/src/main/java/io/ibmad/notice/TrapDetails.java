package io.ibmad.notice;

import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format.Plain;
import io.ibmad.attribute.Layout;

/**
 * The fields within a notice's DataDetails. They overlap: the trap number says which apply.
 *
 * <p>Source: IBA 14.2.5.1.
 */
public final class TrapDetails {
    private static final Layout<Notice> LAYOUT = new Layout<>();

    /** Traps 64 to 67: the port or the multicast group. */
    public static final Field<Notice> GID = LAYOUT.field("GIDADDR", 128, 128, Plain.GID);

    /** Trap 128: the switch. */
    public static final Field<Notice> SWITCH_LID = LAYOUT.decimal("SwitchLIDADDR", 80, 16);

    /** Traps 129 to 145: the port or switch concerned. Traps 256 to 259: the sender of the bad packet. */
    public static final Field<Notice> LID = LAYOUT.decimal("LIDADDR", 96, 16);

    /** Traps 129 to 131: the port number. */
    public static final Field<Notice> PORT = LAYOUT.decimal("PORTNO", 112, 8);

    /** Trap 144: whether {@link #CHANGE_FLAGS} is valid. */
    public static final Field<Notice> OTHER_LOCAL_CHANGES = LAYOUT.decimal("OtherLocalChanges", 127, 1);

    /** Trap 144: the port's new CapabilityMask. */
    public static final Field<Notice> CAPABILITY_MASK = LAYOUT.hex("CAPABILITYMASK", 128, 32);

    /** Trap 144: what else has changed. */
    public static final Field<Notice> CHANGE_FLAGS = LAYOUT.hex("ChangeFlags", 160, 16);

    /** Trap 145: the new system image GUID. */
    public static final Field<Notice> SYSTEM_IMAGE_GUID = LAYOUT.hex("SYSTEMIMAGEGUID", 128, 64);

    /** Trap 256: the method of the refused request. */
    public static final Field<Notice> METHOD = LAYOUT.hex("METHOD", 128, 8);

    /** Trap 256: the attribute of the refused request. */
    public static final Field<Notice> ATTRIBUTE_ID = LAYOUT.hex("ATTRIBUTEID", 144, 16);

    /** Traps 257 to 259: the destination of the bad packet. */
    public static final Field<Notice> DESTINATION_LID = LAYOUT.decimal("LIDADDR2", 112, 16);

    /** Trap 257: the P_Key, which takes the lower half of the field that it shares with trap 258's Q_Key. */
    public static final Field<Notice> P_KEY = LAYOUT.hex("PKEY", 144, 16);

    /** Trap 259: the switch that dropped the packet. */
    public static final Field<Notice> ENFORCING_LID = LAYOUT.decimal("SWLIDADDR", 464, 16);

    /** Trap 259: the port that dropped the packet. */
    public static final Field<Notice> ENFORCING_PORT = LAYOUT.decimal("SWPORTNO", 480, 8);

    private TrapDetails() {}
}
