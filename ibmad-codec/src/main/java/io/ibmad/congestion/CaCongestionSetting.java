package io.ibmad.congestion;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import java.util.List;

/**
 * How a port of an adapter slows down when it is told of congestion. The CCTI of a flow is its present index into the
 * {@link CongestionControlTable}.
 *
 * <p>Source: IBA A10.4.3.8.
 */
public final class CaCongestionSetting extends CongestionAttribute<CaCongestionSetting> {

    private static final Layout<CaCongestionSetting> LAYOUT = new Layout<>();

    public static final Field<CaCongestionSetting> PORT_CONTROL = LAYOUT.hex("Port_Control", 0, 16);
    public static final Field<CaCongestionSetting> CONTROL_MAP = LAYOUT.hex("Control_Map", 16, 16);
    public static final List<Field<CaCongestionSetting>> LEVELS = LAYOUT.entries("SL", 32, 64, 16, Format.Plain.BYTES);

    public static final AttributeType<CaCongestionSetting> TYPE =
            LAYOUT.type("CACongestionSetting", 0x0016, 132, CaCongestionSetting::new);

    private CaCongestionSetting(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<CaCongestionSetting> type() {
        return TYPE;
    }

    /** The lowest bit is 1 if whole service levels slow down, and 0 if single queue pairs do. */
    public int portControl() {
        return getInt(PORT_CONTROL);
    }

    /** In a Set, one bit for each service level whose entry is to change. */
    public int controlMap() {
        return getInt(CONTROL_MAP);
    }

    /** The settings of the 16 service levels, in order. */
    public List<Entry> entries() {
        return Parts.entries(this, LEVELS, Entry.TYPE);
    }

    /** The setting of one service level. */
    public static final class Entry extends Attribute<Entry> {

        private static final Layout<Entry> LAYOUT = new Layout<>();

        public static final Field<Entry> CCTI_TIMER = LAYOUT.decimal("CCTI_Timer", 0, 16);
        public static final Field<Entry> CCTI_INCREASE = LAYOUT.decimal("CCTI_Increase", 16, 8);
        public static final Field<Entry> TRIGGER_THRESHOLD = LAYOUT.decimal("Trigger_Threshold", 24, 8);
        public static final Field<Entry> CCTI_MIN = LAYOUT.decimal("CCTI_Min", 32, 8);

        public static final AttributeType<Entry> TYPE = LAYOUT.type("CACongestionEntry", 0, 8, Entry::new);

        private Entry(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Entry> type() {
            return TYPE;
        }

        /** The period after which the CCTI falls by one. */
        public int cctiTimer() {
            return getInt(CCTI_TIMER);
        }

        /** How much the CCTI rises with each notification of congestion. */
        public int cctiIncrease() {
            return getInt(CCTI_INCREASE);
        }

        /** The CCTI at which an event is logged. */
        public int triggerThreshold() {
            return getInt(TRIGGER_THRESHOLD);
        }

        /** The lowest CCTI that is allowed. */
        public int cctiMin() {
            return getInt(CCTI_MIN);
        }
    }
}
