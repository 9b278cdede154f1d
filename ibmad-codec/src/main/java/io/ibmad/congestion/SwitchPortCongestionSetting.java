package io.ibmad.congestion;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import io.ibmad.internal.codec.Numbers;
import java.util.List;

/**
 * The settings of 48 consecutive ports of a switch. The modifier is the block's number.
 *
 * <p>Source: IBA A10.4.3.7, and rdma-core's {@code infiniband-diags/ibccquery.c} for the size of a block. OpenSM's
 * {@code iba/ib_types.h} has 32 ports in a block, so the two disagree about the ports from 32 upward.
 */
public final class SwitchPortCongestionSetting extends CongestionAttribute<SwitchPortCongestionSetting> {
    /** The ports in a block. */
    public static final int ENTRIES = 48;

    private static final Layout<SwitchPortCongestionSetting> LAYOUT = new Layout<>();

    public static final List<Field<SwitchPortCongestionSetting>> ELEMENTS =
            LAYOUT.entries("Element", 0, 32, ENTRIES, Format.Plain.BYTES);

    public static final AttributeType<SwitchPortCongestionSetting> TYPE =
            LAYOUT.type("SwitchPortCongestionSetting", 0x0015, 192, SwitchPortCongestionSetting::new);

    private SwitchPortCongestionSetting(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SwitchPortCongestionSetting> type() {
        return TYPE;
    }

    @Override
    public boolean isOnlyOnSwitches() {
        return true;
    }

    @Override
    public int modifierFor(int port) {
        return modifier(port);
    }

    /** The attribute modifier of the block that holds a port. */
    public static int modifier(int port) {
        return Numbers.checkPort(port) / ENTRIES;
    }

    /** The block's settings. Those of port n are at index n modulo {@link #ENTRIES}. */
    public List<Element> elements() {
        return Parts.entries(this, ELEMENTS, Element.TYPE);
    }

    /** The setting of one port. It takes four bytes on the wire. */
    public static final class Element extends Attribute<Element> {

        private static final Layout<Element> LAYOUT = new Layout<>();

        public static final Field<Element> VALID = LAYOUT.decimal("Valid", 0, 1);
        public static final Field<Element> CONTROL_TYPE = LAYOUT.decimal("Control_Type", 1, 1);
        public static final Field<Element> THRESHOLD = LAYOUT.hex("Threshold", 4, 4);
        public static final Field<Element> PACKET_SIZE = LAYOUT.decimal("Packet_Size", 8, 8);
        public static final Field<Element> MARKING_RATE = LAYOUT.decimal("Cong_Parm_Marking_Rate", 16, 16);

        public static final AttributeType<Element> TYPE =
                LAYOUT.type("SwitchPortCongestionSettingElement", 0, 8, Element::new);

        private Element(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Element> type() {
            return TYPE;
        }

        /** Whether the other fields mean anything. */
        public boolean valid() {
            return getFlag(VALID);
        }

        /** What the fields are about: 0 for marking packets, and 1 for credit starvation. */
        public int controlType() {
            return getInt(CONTROL_TYPE);
        }

        /** How readily that starts, from 0 to 15. */
        public int threshold() {
            return getInt(THRESHOLD);
        }

        /** Packets below this size are never marked. */
        public int packetSize() {
            return getInt(PACKET_SIZE);
        }

        /** The mean number of packets between two marked ones. */
        public int markingRate() {
            return getInt(MARKING_RATE);
        }
    }
}
