package io.ibmad.congestion;

import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import java.util.List;

/**
 * The {@link CongestionLog} of an adapter.
 *
 * <p>Source: rdma-core's {@code libibmad/fields.c}. OpenSM's {@code iba/ib_types.h} lays an event out otherwise.
 */
public final class CaCongestionLog extends Attribute<CaCongestionLog> {

    private static final Layout<CaCongestionLog> LAYOUT = new Layout<>();

    public static final Field<CaCongestionLog> THRESHOLD_EVENT_COUNTER =
            LAYOUT.decimal("ThresholdEventCounter", 16, 16);
    public static final Field<CaCongestionLog> THRESHOLD_CONGESTION_EVENT_MAP =
            LAYOUT.hex("ThresholdCongestionEventMap", 32, 16);
    public static final Field<CaCongestionLog> CURRENT_TIME_STAMP = LAYOUT.decimal("CurrentTimeStamp", 64, 32);
    public static final List<Field<CaCongestionLog>> EVENTS = LAYOUT.entries("Event", 96, 128, 13, Format.Plain.BYTES);

    public static final AttributeType<CaCongestionLog> TYPE =
            LAYOUT.type("CongestionLog (CA)", 0, 220, CaCongestionLog::new);

    private CaCongestionLog(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<CaCongestionLog> type() {
        return TYPE;
    }

    /** The number of events since the log was last sent. */
    public int thresholdEventCounter() {
        return getInt(THRESHOLD_EVENT_COUNTER);
    }

    /** One bit for each service level that had an event. */
    public int thresholdCongestionEventMap() {
        return getInt(THRESHOLD_CONGESTION_EVENT_MAP);
    }

    /** The node's {@linkplain CongestionTimestamp clock} when it sent the log. */
    public long currentTimeStamp() {
        return get(CURRENT_TIME_STAMP);
    }

    /** The logged events, without the unused entries. */
    public List<Event> events() {
        return Parts.events(this, EVENTS, Event.TYPE);
    }

    /** A flow that was slowed down as far as its {@linkplain CaCongestionSetting.Entry#triggerThreshold threshold}. */
    public static final class Event extends Attribute<Event> {

        private static final Layout<Event> LAYOUT = new Layout<>();

        public static final Field<Event> LOCAL_QP = LAYOUT.decimal("Local_QP_CN_Entry", 0, 24);
        public static final Field<Event> SL = LAYOUT.decimal("SL_CN_Entry", 24, 4);
        public static final Field<Event> SERVICE_TYPE = LAYOUT.hex("Service_Type_CN_Entry", 28, 4);
        public static final Field<Event> REMOTE_QP = LAYOUT.decimal("Remote_QP_Number_CN_Entry", 32, 24);
        public static final Field<Event> LOCAL_LID = LAYOUT.decimal("Local_LID_CN", 64, 16);
        public static final Field<Event> REMOTE_LID = LAYOUT.decimal("Remote_LID_CN_Entry", 80, 16);
        public static final Field<Event> TIMESTAMP = LAYOUT.decimal("Timestamp_CN_Entry", 96, 32);

        public static final AttributeType<Event> TYPE = LAYOUT.type("CongestionLogEvent (CA)", 0, 16, Event::new);

        private Event(byte[] bytes) {
            super(bytes);
        }

        @Override
        public AttributeType<Event> type() {
            return TYPE;
        }

        /** The adapter's own queue pair. */
        public int localQp() {
            return getInt(LOCAL_QP);
        }

        /** That queue pair's service level. */
        public int sl() {
            return getInt(SL);
        }

        /** That queue pair's transport service. */
        public int serviceType() {
            return getInt(SERVICE_TYPE);
        }

        /** The queue pair at the other end. */
        public int remoteQp() {
            return getInt(REMOTE_QP);
        }

        /** The adapter's own LID. */
        public Lid localLid() {
            return new Lid(getInt(LOCAL_LID));
        }

        /** The LID of the other end. */
        public Lid remoteLid() {
            return new Lid(getInt(REMOTE_LID));
        }

        /** The adapter's {@linkplain CongestionTimestamp clock} at the event. */
        public long timestamp() {
            return get(TIMESTAMP);
        }
    }
}
