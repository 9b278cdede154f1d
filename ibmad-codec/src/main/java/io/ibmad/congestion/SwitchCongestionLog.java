package io.ibmad.congestion;

import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import java.util.List;

/**
 * The {@link CongestionLog} of a switch.
 *
 * <p>Source: IBA A10.4.3.5.
 */
public final class SwitchCongestionLog extends Attribute<SwitchCongestionLog> {

    private static final Layout<SwitchCongestionLog> LAYOUT = new Layout<>();

    public static final Field<SwitchCongestionLog> LOG_EVENTS_COUNTER = LAYOUT.decimal("LogEventsCounter", 16, 16);
    public static final Field<SwitchCongestionLog> CURRENT_TIME_STAMP = LAYOUT.decimal("CurrentTimeStamp", 32, 32);
    public static final Field<SwitchCongestionLog> PORT_MAP = LAYOUT.field("PortMap", 64, 256, Format.Plain.BYTES);
    public static final List<Field<SwitchCongestionLog>> EVENTS =
            LAYOUT.entries("Event", 320, 96, 15, Format.Plain.BYTES);

    public static final AttributeType<SwitchCongestionLog> TYPE =
            LAYOUT.type("CongestionLog (switch)", 0, 220, SwitchCongestionLog::new);

    private SwitchCongestionLog(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<SwitchCongestionLog> type() {
        return TYPE;
    }

    /** The number of events since the log was last sent. */
    public int logEventsCounter() {
        return getInt(LOG_EVENTS_COUNTER);
    }

    /** The node's {@linkplain CongestionTimestamp clock} when it sent the log. */
    public long currentTimeStamp() {
        return get(CURRENT_TIME_STAMP);
    }

    /** The ports that have marked packets. */
    public List<Integer> portMap() {
        return Parts.ports(getBytes(PORT_MAP));
    }

    /** The logged events, without the unused entries. */
    public List<Event> events() {
        return Parts.events(this, EVENTS, Event.TYPE);
    }

    /** One packet that the switch marked. */
    public static final class Event extends Attribute<Event> {

        private static final Layout<Event> LAYOUT = new Layout<>();

        public static final Field<Event> SLID = LAYOUT.decimal("SLID", 0, 16);
        public static final Field<Event> DLID = LAYOUT.decimal("DLID", 16, 16);
        public static final Field<Event> SL = LAYOUT.decimal("SL", 32, 4);
        public static final Field<Event> TIMESTAMP = LAYOUT.decimal("Timestamp", 64, 32);

        public static final AttributeType<Event> TYPE = LAYOUT.type("CongestionLogEvent (switch)", 0, 12, Event::new);

        private Event(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Event> type() {
            return TYPE;
        }

        /** The packet's sender. */
        public Lid slid() {
            return new Lid(getInt(SLID));
        }

        /** The packet's destination. */
        public Lid dlid() {
            return new Lid(getInt(DLID));
        }

        /** The packet's service level. */
        public int sl() {
            return getInt(SL);
        }

        /** The switch's {@linkplain CongestionTimestamp clock} at the event. */
        public long timestamp() {
            return get(TIMESTAMP);
        }
    }
}
