package io.ibmad.pma.detail;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.pma.PmaAttribute;

/**
 * The causes behind PortXmitDiscards.
 *
 * <p>Source: IBA 16.1.4.2.
 */
public final class PortXmitDiscardDetails extends PmaAttribute<PortXmitDiscardDetails> {
    private static final Layout<PortXmitDiscardDetails> LAYOUT = new Layout<>();

    public static final Field<PortXmitDiscardDetails> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortXmitDiscardDetails> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final Field<PortXmitDiscardDetails> INACTIVE_DISCARDS =
            LAYOUT.counter("PortInactiveDiscards", 32, 16);
    public static final Field<PortXmitDiscardDetails> NEIGHBOR_MTU_DISCARDS =
            LAYOUT.counter("PortNeighborMTUDiscards", 48, 16);
    public static final Field<PortXmitDiscardDetails> SW_LIFETIME_LIMIT_DISCARDS =
            LAYOUT.counter("PortSwLifetimeLimitDiscards", 64, 16);
    public static final Field<PortXmitDiscardDetails> SW_HOQ_LIFETIME_LIMIT_DISCARDS =
            LAYOUT.counter("PortSwHOQLifetimeLimitDiscards", 80, 16);

    public static final AttributeType<PortXmitDiscardDetails> TYPE =
            LAYOUT.type("PortXmitDiscardDetails", 0x0016, 12, PortXmitDiscardDetails::new);

    private PortXmitDiscardDetails(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortXmitDiscardDetails> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Packets dropped because the port was not active. */
    public int inactiveDiscards() {
        return getInt(INACTIVE_DISCARDS);
    }

    /** Packets longer than the neighbour's MTU. */
    public int neighborMtuDiscards() {
        return getInt(NEIGHBOR_MTU_DISCARDS);
    }

    /** Packets that stayed in the switch for too long. */
    public int swLifetimeLimitDiscards() {
        return getInt(SW_LIFETIME_LIMIT_DISCARDS);
    }

    /** Packets that stayed at the head of their queue for too long. */
    public int swHoqLifetimeLimitDiscards() {
        return getInt(SW_HOQ_LIFETIME_LIMIT_DISCARDS);
    }
}
