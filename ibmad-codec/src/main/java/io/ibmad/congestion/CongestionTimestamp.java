package io.ibmad.congestion;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The free-running clock by which a node times the events of its {@link CongestionLog}.
 *
 * <p>Source: IBA A10.4.3.10.
 */
public final class CongestionTimestamp extends CongestionAttribute<CongestionTimestamp> {

    private static final Layout<CongestionTimestamp> LAYOUT = new Layout<>();

    public static final Field<CongestionTimestamp> TIMESTAMP = LAYOUT.decimal("Timestamp", 0, 32);

    public static final AttributeType<CongestionTimestamp> TYPE =
            LAYOUT.type("Timestamp", 0x0018, 8, CongestionTimestamp::new);

    private CongestionTimestamp(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<CongestionTimestamp> type() {
        return TYPE;
    }

    /** The time, in units of 1.024 microseconds. It wraps around. */
    public long timestamp() {
        return get(TIMESTAMP);
    }
}
