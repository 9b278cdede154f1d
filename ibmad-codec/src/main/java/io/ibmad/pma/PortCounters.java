package io.ibmad.pma;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The counters that every port has, of 4 to 32 bits. Each sticks at its highest value instead of wrapping. {@link
 * PerfCounters} is easier to use: it knows which are wider elsewhere, saturated or meaningless.
 *
 * <p>Source: IBA 16.1.3.5.
 */
public final class PortCounters extends PmaAttribute<PortCounters> {
    private static final Layout<PortCounters> LAYOUT = new Layout<>();

    public static final Field<PortCounters> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortCounters> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final Field<PortCounters> SYMBOL_ERRORS = LAYOUT.counter("SymbolErrorCounter", 32, 16);
    public static final Field<PortCounters> LINK_ERROR_RECOVERIES = LAYOUT.counter("LinkErrorRecoveryCounter", 48, 8);
    public static final Field<PortCounters> LINK_DOWNED = LAYOUT.counter("LinkDownedCounter", 56, 8);
    public static final Field<PortCounters> RCV_ERRORS = LAYOUT.counter("PortRcvErrors", 64, 16);
    public static final Field<PortCounters> RCV_REMOTE_PHYSICAL_ERRORS =
            LAYOUT.counter("PortRcvRemotePhysicalErrors", 80, 16);
    public static final Field<PortCounters> RCV_SWITCH_RELAY_ERRORS =
            LAYOUT.counter("PortRcvSwitchRelayErrors", 96, 16);
    public static final Field<PortCounters> XMIT_DISCARDS = LAYOUT.counter("PortXmitDiscards", 112, 16);
    public static final Field<PortCounters> XMIT_CONSTRAINT_ERRORS = LAYOUT.counter("PortXmitConstraintErrors", 128, 8);
    public static final Field<PortCounters> RCV_CONSTRAINT_ERRORS = LAYOUT.counter("PortRcvConstraintErrors", 136, 8);
    public static final Field<PortCounters> COUNTER_SELECT_2 = LAYOUT.counterSelect("CounterSelect2", 144, 8);
    public static final Field<PortCounters> LOCAL_LINK_INTEGRITY_ERRORS =
            LAYOUT.counter("LocalLinkIntegrityErrors", 152, 4);
    public static final Field<PortCounters> EXCESSIVE_BUFFER_OVERRUNS =
            LAYOUT.counter("ExcessiveBufferOverrunErrors", 156, 4);
    public static final Field<PortCounters> QP1_DROPPED = LAYOUT.counter("QP1Dropped", 160, 16);
    public static final Field<PortCounters> VL15_DROPPED = LAYOUT.counter("VL15Dropped", 176, 16);
    public static final Field<PortCounters> XMIT_DATA_WORDS = LAYOUT.counter("PortXmitData", 192, 32);
    public static final Field<PortCounters> RCV_DATA_WORDS = LAYOUT.counter("PortRcvData", 224, 32);
    public static final Field<PortCounters> XMIT_PACKETS = LAYOUT.counter("PortXmitPkts", 256, 32);
    public static final Field<PortCounters> RCV_PACKETS = LAYOUT.counter("PortRcvPkts", 288, 32);
    public static final Field<PortCounters> XMIT_WAIT = LAYOUT.counter("PortXmitWait", 320, 32);

    public static final AttributeType<PortCounters> TYPE = LAYOUT.type("PortCounters", 0x0012, 44, PortCounters::new);

    private PortCounters(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortCounters> type() {
        return TYPE;
    }

    @Override
    public boolean isMandatory() {
        return true;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
    }

    /** Minor errors on any lane of the link. */
    public int symbolErrors() {
        return getInt(SYMBOL_ERRORS);
    }

    /** Times that the link retrained and stayed up. */
    public int linkErrorRecoveries() {
        return getInt(LINK_ERROR_RECOVERIES);
    }

    /** Times that the link failed to retrain and went down. */
    public int linkDowned() {
        return getInt(LINK_DOWNED);
    }

    /** Packets that arrived damaged or malformed. */
    public int rcvErrors() {
        return getInt(RCV_ERRORS);
    }

    /** Packets that an earlier hop had marked as bad. */
    public int rcvRemotePhysicalErrors() {
        return getInt(RCV_REMOTE_PHYSICAL_ERRORS);
    }

    /** Packets that the switch could not forward. */
    public int rcvSwitchRelayErrors() {
        return getInt(RCV_SWITCH_RELAY_ERRORS);
    }

    /** Outbound packets dropped because the port was down or congested. */
    public int xmitDiscards() {
        return getInt(XMIT_DISCARDS);
    }

    /** Outbound packets stopped by partition or raw-packet checks. */
    public int xmitConstraintErrors() {
        return getInt(XMIT_CONSTRAINT_ERRORS);
    }

    /** Inbound packets stopped by partition or raw-packet checks. */
    public int rcvConstraintErrors() {
        return getInt(RCV_CONSTRAINT_ERRORS);
    }

    /** In a Set, further bits for counters to reset. */
    public int counterSelect2() {
        return getInt(COUNTER_SELECT_2);
    }

    /** Times that physical errors passed the port's threshold. */
    public int localLinkIntegrityErrors() {
        return getInt(LOCAL_LINK_INTEGRITY_ERRORS);
    }

    /** Times that buffer overruns passed the port's threshold. */
    public int excessiveBufferOverruns() {
        return getInt(EXCESSIVE_BUFFER_OVERRUNS);
    }

    /** General management packets dropped. Needs {@link PmaCapability#QP1_DROPPED}. */
    public int qp1Dropped() {
        return getInt(QP1_DROPPED);
    }

    /** Subnet management packets dropped for lack of buffers. */
    public int vl15Dropped() {
        return getInt(VL15_DROPPED);
    }

    /** Data sent, in words of four bytes whatever the link width. */
    public long xmitDataWords() {
        return get(XMIT_DATA_WORDS);
    }

    /** Data received, in words of four bytes whatever the link width. */
    public long rcvDataWords() {
        return get(RCV_DATA_WORDS);
    }

    /** Packets sent. */
    public long xmitPackets() {
        return get(XMIT_PACKETS);
    }

    /** Packets received. */
    public long rcvPackets() {
        return get(RCV_PACKETS);
    }

    /** Device ticks with data to send but no credit. Needs {@link PmaCapability#XMIT_WAIT}. */
    public long xmitWait() {
        return get(XMIT_WAIT);
    }
}
