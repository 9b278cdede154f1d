package io.ibmad.congestion;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.attribute.Layout;
import java.util.Optional;

/**
 * The latest congestion events of a node. Most of its layout depends on the kind of node: see {@link #ofSwitch} and
 * {@link #ofAdapter}. The node counts events from the last time that it sent its log, so a read resets that count,
 * and needs a fabric that allows writes.
 *
 * <p>Source: IBA A10.4.3.5.
 */
public final class CongestionLog extends CongestionAttribute<CongestionLog> {
    private static final int SWITCH = 1;
    private static final int ADAPTER = 2;
    private static final Layout<CongestionLog> LAYOUT = new Layout<>();

    public static final Field<CongestionLog> LOG_TYPE = LAYOUT.decimal("LogType", 0, 8);
    public static final Field<CongestionLog> CONGESTION_FLAGS = LAYOUT.hex("CongestionFlags", 8, 8);
    public static final Field<CongestionLog> DETAILS = LAYOUT.field("Details", 16, 1744, Format.Plain.BYTES);

    public static final AttributeType<CongestionLog> TYPE =
            LAYOUT.type("CongestionLog", 0x0013, 220, CongestionLog::new);

    private CongestionLog(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<CongestionLog> type() {
        return TYPE;
    }

    /** Which layout the rest has: 1 for a switch, and 2 for an adapter. */
    public int logType() {
        return getInt(LOG_TYPE);
    }

    /** The flags of the log. */
    public int congestionFlags() {
        return getInt(CONGESTION_FLAGS);
    }

    /** The rest of the log, undecoded. */
    public byte[] details() {
        return getBytes(DETAILS);
    }

    /** The log in the layout of a switch, if a switch sent it. */
    public Optional<SwitchCongestionLog> ofSwitch() {
        return logType() == SWITCH ? Optional.of(SwitchCongestionLog.TYPE.decode(encode())) : Optional.empty();
    }

    /** The log in the layout of an adapter, if an adapter sent it. */
    public Optional<CaCongestionLog> ofAdapter() {
        return logType() == ADAPTER ? Optional.of(CaCongestionLog.TYPE.decode(encode())) : Optional.empty();
    }
}
