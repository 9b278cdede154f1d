package io.ibmad.congestion;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import java.util.List;

/**
 * When a switch marks packets as congested.
 *
 * <p>Source: IBA A10.4.3.6.
 */
public final class SwitchCongestionSetting extends CongestionAttribute<SwitchCongestionSetting> {

    private static final Layout<SwitchCongestionSetting> LAYOUT = new Layout<>();

    public static final Field<SwitchCongestionSetting> CONTROL_MAP = LAYOUT.hex("Control_Map", 0, 32);
    public static final Field<SwitchCongestionSetting> VICTIM_MASK =
            LAYOUT.field("Victim_Mask", 32, 256, Format.Plain.BYTES);
    public static final Field<SwitchCongestionSetting> CREDIT_MASK =
            LAYOUT.field("Credit_Mask", 288, 256, Format.Plain.BYTES);
    public static final Field<SwitchCongestionSetting> THRESHOLD = LAYOUT.hex("Threshold", 544, 4);
    public static final Field<SwitchCongestionSetting> PACKET_SIZE = LAYOUT.decimal("Packet_Size", 552, 8);
    public static final Field<SwitchCongestionSetting> CS_THRESHOLD = LAYOUT.hex("CS_Threshold", 560, 4);
    public static final Field<SwitchCongestionSetting> CS_RETURN_DELAY = LAYOUT.hex("CS_ReturnDelay", 576, 16);
    public static final Field<SwitchCongestionSetting> MARKING_RATE = LAYOUT.decimal("Marking_Rate", 592, 16);

    public static final AttributeType<SwitchCongestionSetting> TYPE =
            LAYOUT.type("SwitchCongestionSetting", 0x0014, 76, SwitchCongestionSetting::new);

    private SwitchCongestionSetting(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SwitchCongestionSetting> type() {
        return TYPE;
    }

    /** One bit for each group of fields that is valid. */
    public long controlMap() {
        return get(CONTROL_MAP);
    }

    /** The ports that mark packets even when the congestion starts elsewhere. */
    public List<Integer> victimMask() {
        return Parts.ports(getBytes(VICTIM_MASK));
    }

    /** The ports that apply credit starvation. */
    public List<Integer> creditMask() {
        return Parts.ports(getBytes(CREDIT_MASK));
    }

    /** How readily packets are marked, from 0 to 15. */
    public int threshold() {
        return getInt(THRESHOLD);
    }

    /** Packets below this size are never marked. */
    public int packetSize() {
        return getInt(PACKET_SIZE);
    }

    /** How readily credit starvation starts, from 0 to 15. */
    public int csThreshold() {
        return getInt(CS_THRESHOLD);
    }

    /** How slowly credits are returned during credit starvation. */
    public int csReturnDelay() {
        return getInt(CS_RETURN_DELAY);
    }

    /** The mean number of packets between two marked ones. */
    public int markingRate() {
        return getInt(MARKING_RATE);
    }

    @Override
    public boolean isOnlyOnSwitches() {
        return true;
    }
}
