package io.ibmad.pma;

import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;

/**
 * The optional 64-bit counters of a port, all unsigned. Those after CounterSelect2 mean something only on an agent with
 * {@link PmaCapability#EXTENDED_ERRORS}.
 *
 * <p>Source: IBA 16.1.4.11, and rdma-core's {@code libibmad/fields.c} for the error counters.
 */
public final class PortCountersExtended extends PmaAttribute<PortCountersExtended> {
    private static final Layout<PortCountersExtended> LAYOUT = new Layout<>();

    public static final Field<PortCountersExtended> PORT_SELECT = LAYOUT.decimal("PortSelect", 8, 8);
    public static final Field<PortCountersExtended> COUNTER_SELECT = LAYOUT.counterSelect("CounterSelect", 16, 16);
    public static final Field<PortCountersExtended> XMIT_DATA_WORDS = LAYOUT.counter("PortXmitData", 64, 64);
    public static final Field<PortCountersExtended> RCV_DATA_WORDS = LAYOUT.counter("PortRcvData", 128, 64);
    public static final Field<PortCountersExtended> XMIT_PACKETS = LAYOUT.counter("PortXmitPkts", 192, 64);
    public static final Field<PortCountersExtended> RCV_PACKETS = LAYOUT.counter("PortRcvPkts", 256, 64);
    public static final Field<PortCountersExtended> UNICAST_XMIT_PACKETS =
            LAYOUT.counter("PortUnicastXmitPkts", 320, 64);
    public static final Field<PortCountersExtended> UNICAST_RCV_PACKETS = LAYOUT.counter("PortUnicastRcvPkts", 384, 64);
    public static final Field<PortCountersExtended> MULTICAST_XMIT_PACKETS =
            LAYOUT.counter("PortMulticastXmitPkts", 448, 64);
    public static final Field<PortCountersExtended> MULTICAST_RCV_PACKETS =
            LAYOUT.counter("PortMulticastRcvPkts", 512, 64);
    public static final Field<PortCountersExtended> COUNTER_SELECT_2 = LAYOUT.counterSelect("CounterSelect2", 32, 32);
    public static final Field<PortCountersExtended> SYMBOL_ERRORS = LAYOUT.counter("SymbolErrorCounter", 576, 64);
    public static final Field<PortCountersExtended> LINK_ERROR_RECOVERIES =
            LAYOUT.counter("LinkErrorRecoveryCounter", 640, 64);
    public static final Field<PortCountersExtended> LINK_DOWNED = LAYOUT.counter("LinkDownedCounter", 704, 64);
    public static final Field<PortCountersExtended> RCV_ERRORS = LAYOUT.counter("PortRcvErrors", 768, 64);
    public static final Field<PortCountersExtended> RCV_REMOTE_PHYSICAL_ERRORS =
            LAYOUT.counter("PortRcvRemotePhysicalErrors", 832, 64);
    public static final Field<PortCountersExtended> RCV_SWITCH_RELAY_ERRORS =
            LAYOUT.counter("PortRcvSwitchRelayErrors", 896, 64);
    public static final Field<PortCountersExtended> XMIT_DISCARDS = LAYOUT.counter("PortXmitDiscards", 960, 64);
    public static final Field<PortCountersExtended> XMIT_CONSTRAINT_ERRORS =
            LAYOUT.counter("PortXmitConstraintErrors", 1024, 64);
    public static final Field<PortCountersExtended> RCV_CONSTRAINT_ERRORS =
            LAYOUT.counter("PortRcvConstraintErrors", 1088, 64);
    public static final Field<PortCountersExtended> LOCAL_LINK_INTEGRITY_ERRORS =
            LAYOUT.counter("LocalLinkIntegrityErrors", 1152, 64);
    public static final Field<PortCountersExtended> EXCESSIVE_BUFFER_OVERRUNS =
            LAYOUT.counter("ExcessiveBufferOverrunErrors", 1216, 64);
    public static final Field<PortCountersExtended> VL15_DROPPED = LAYOUT.counter("VL15Dropped", 1280, 64);
    public static final Field<PortCountersExtended> XMIT_WAIT = LAYOUT.counter("PortXmitWait", 1344, 64);
    public static final Field<PortCountersExtended> QP1_DROPPED = LAYOUT.counter("QP1Dropped", 1408, 64);

    public static final AttributeType<PortCountersExtended> TYPE =
            LAYOUT.type("PortCountersExtended", 0x001d, 184, PortCountersExtended::new);

    private PortCountersExtended(byte[] bytes) {
        super(bytes);
    }

    @Override
    public AttributeType<PortCountersExtended> type() {
        return TYPE;
    }

    /** In a Set, one bit for each counter to reset. */
    public int counterSelect() {
        return getInt(COUNTER_SELECT);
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

    /** Unicast packets sent. Needs {@link PmaCapability#EXTENDED_WIDTH}. */
    public long unicastXmitPackets() {
        return get(UNICAST_XMIT_PACKETS);
    }

    /** Unicast packets received. Needs {@link PmaCapability#EXTENDED_WIDTH}. */
    public long unicastRcvPackets() {
        return get(UNICAST_RCV_PACKETS);
    }

    /** Multicast packets sent. Needs {@link PmaCapability#EXTENDED_WIDTH}. */
    public long multicastXmitPackets() {
        return get(MULTICAST_XMIT_PACKETS);
    }

    /** Multicast packets received. Needs {@link PmaCapability#EXTENDED_WIDTH}. */
    public long multicastRcvPackets() {
        return get(MULTICAST_RCV_PACKETS);
    }

    /** In a Set, one bit for each error counter to reset. */
    public long counterSelect2() {
        return get(COUNTER_SELECT_2);
    }

    /** Minor errors on any lane of the link. */
    public long symbolErrors() {
        return get(SYMBOL_ERRORS);
    }

    /** Times that the link retrained and stayed up. */
    public long linkErrorRecoveries() {
        return get(LINK_ERROR_RECOVERIES);
    }

    /** Times that the link failed to retrain and went down. */
    public long linkDowned() {
        return get(LINK_DOWNED);
    }

    /** Packets that arrived damaged or malformed. */
    public long rcvErrors() {
        return get(RCV_ERRORS);
    }

    /** Packets that an earlier hop had marked as bad. */
    public long rcvRemotePhysicalErrors() {
        return get(RCV_REMOTE_PHYSICAL_ERRORS);
    }

    /** Packets that the switch could not forward. */
    public long rcvSwitchRelayErrors() {
        return get(RCV_SWITCH_RELAY_ERRORS);
    }

    /** Outbound packets dropped because the port was down or congested. */
    public long xmitDiscards() {
        return get(XMIT_DISCARDS);
    }

    /** Outbound packets stopped by partition or raw-packet checks. */
    public long xmitConstraintErrors() {
        return get(XMIT_CONSTRAINT_ERRORS);
    }

    /** Inbound packets stopped by partition or raw-packet checks. */
    public long rcvConstraintErrors() {
        return get(RCV_CONSTRAINT_ERRORS);
    }

    /** Times that physical errors passed the port's threshold. */
    public long localLinkIntegrityErrors() {
        return get(LOCAL_LINK_INTEGRITY_ERRORS);
    }

    /** Times that buffer overruns passed the port's threshold. */
    public long excessiveBufferOverruns() {
        return get(EXCESSIVE_BUFFER_OVERRUNS);
    }

    /** Subnet management packets dropped for lack of buffers. */
    public long vl15Dropped() {
        return get(VL15_DROPPED);
    }

    /** Device ticks with data to send but no credit. Needs {@link PmaCapability#XMIT_WAIT}. */
    public long xmitWait() {
        return get(XMIT_WAIT);
    }

    /** General management packets dropped. Needs {@link PmaCapability#QP1_DROPPED}. */
    public long qp1Dropped() {
        return get(QP1_DROPPED);
    }
}
