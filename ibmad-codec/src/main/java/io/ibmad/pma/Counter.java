package io.ibmad.pma;

import io.ibmad.attribute.Field;
import io.ibmad.internal.codec.pma.CounterRows;
import io.ibmad.mad.ClassPortInfo;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port counter, whichever of {@link PortCounters} and {@link PortCountersExtended} carries it. */
public enum Counter {
    /** Minor errors on any lane of the link. */
    SYMBOL_ERRORS(PortCounters.SYMBOL_ERRORS, 0, PortCountersExtended.SYMBOL_ERRORS, 16),
    /** Times that the link retrained and stayed up. */
    LINK_ERROR_RECOVERIES(PortCounters.LINK_ERROR_RECOVERIES, 1, PortCountersExtended.LINK_ERROR_RECOVERIES, 17),
    /** Times that the link failed to retrain and went down. */
    LINK_DOWNED(PortCounters.LINK_DOWNED, 2, PortCountersExtended.LINK_DOWNED, 18),
    /** Packets that arrived damaged or malformed. */
    RCV_ERRORS(PortCounters.RCV_ERRORS, 3, PortCountersExtended.RCV_ERRORS, 19),
    /** Packets that an earlier hop had marked as bad. */
    RCV_REMOTE_PHYSICAL_ERRORS(
            PortCounters.RCV_REMOTE_PHYSICAL_ERRORS, 4, PortCountersExtended.RCV_REMOTE_PHYSICAL_ERRORS, 20),
    /** Packets that the switch could not forward. */
    RCV_SWITCH_RELAY_ERRORS(PortCounters.RCV_SWITCH_RELAY_ERRORS, 5, PortCountersExtended.RCV_SWITCH_RELAY_ERRORS, 21),
    /** Outbound packets dropped because the port was down or congested. */
    XMIT_DISCARDS(PortCounters.XMIT_DISCARDS, 6, PortCountersExtended.XMIT_DISCARDS, 22),
    /** Outbound packets stopped by partition or raw-packet checks. */
    XMIT_CONSTRAINT_ERRORS(PortCounters.XMIT_CONSTRAINT_ERRORS, 7, PortCountersExtended.XMIT_CONSTRAINT_ERRORS, 23),
    /** Inbound packets stopped by partition or raw-packet checks. */
    RCV_CONSTRAINT_ERRORS(PortCounters.RCV_CONSTRAINT_ERRORS, 8, PortCountersExtended.RCV_CONSTRAINT_ERRORS, 24),
    /** Times that physical errors passed the port's threshold. */
    LOCAL_LINK_INTEGRITY_ERRORS(
            PortCounters.LOCAL_LINK_INTEGRITY_ERRORS, 9, PortCountersExtended.LOCAL_LINK_INTEGRITY_ERRORS, 25),
    /** Times that buffer overruns passed the port's threshold. */
    EXCESSIVE_BUFFER_OVERRUNS(
            PortCounters.EXCESSIVE_BUFFER_OVERRUNS, 10, PortCountersExtended.EXCESSIVE_BUFFER_OVERRUNS, 26),
    /** General management packets dropped. Needs {@link PmaCapability#QP1_DROPPED}. */
    QP1_DROPPED(PortCounters.QP1_DROPPED, 17, PortCountersExtended.QP1_DROPPED, 29),
    /** Subnet management packets dropped for lack of buffers. */
    VL15_DROPPED(PortCounters.VL15_DROPPED, 11, PortCountersExtended.VL15_DROPPED, 27),
    /** Data sent, in words of four bytes whatever the link width. */
    XMIT_DATA_WORDS(PortCounters.XMIT_DATA_WORDS, 12, PortCountersExtended.XMIT_DATA_WORDS, 0),
    /** Data received, in words of four bytes whatever the link width. */
    RCV_DATA_WORDS(PortCounters.RCV_DATA_WORDS, 13, PortCountersExtended.RCV_DATA_WORDS, 1),
    /** Packets sent. */
    XMIT_PACKETS(PortCounters.XMIT_PACKETS, 14, PortCountersExtended.XMIT_PACKETS, 2),
    /** Packets received. */
    RCV_PACKETS(PortCounters.RCV_PACKETS, 15, PortCountersExtended.RCV_PACKETS, 3),
    /** Device ticks with data to send but no credit. Needs {@link PmaCapability#XMIT_WAIT}. */
    XMIT_WAIT(PortCounters.XMIT_WAIT, 16, PortCountersExtended.XMIT_WAIT, 28),
    /** Unicast packets sent. Needs {@link PmaCapability#EXTENDED_WIDTH}. */
    UNICAST_XMIT_PACKETS(null, -1, PortCountersExtended.UNICAST_XMIT_PACKETS, 4),
    /** Unicast packets received. Needs {@link PmaCapability#EXTENDED_WIDTH}. */
    UNICAST_RCV_PACKETS(null, -1, PortCountersExtended.UNICAST_RCV_PACKETS, 5),
    /** Multicast packets sent. Needs {@link PmaCapability#EXTENDED_WIDTH}. */
    MULTICAST_XMIT_PACKETS(null, -1, PortCountersExtended.MULTICAST_XMIT_PACKETS, 6),
    /** Multicast packets received. Needs {@link PmaCapability#EXTENDED_WIDTH}. */
    MULTICAST_RCV_PACKETS(null, -1, PortCountersExtended.MULTICAST_RCV_PACKETS, 7);

    static final Counter[] ALL = values();

    @SuppressWarnings("ImmutableEnumChecker") // a Field is immutable
    private final @Nullable Field<PortCounters> field;

    @SuppressWarnings("ImmutableEnumChecker") // a Field is immutable
    private final Field<PortCountersExtended> extendedField;

    private final int selectBit;
    private final int extendedSelectBit;

    Counter(
            @Nullable Field<PortCounters> field,
            int selectBit,
            Field<PortCountersExtended> extendedField,
            int extendedSelectBit) {
        this.field = field;
        this.selectBit = selectBit;
        this.extendedField = extendedField;
        this.extendedSelectBit = extendedSelectBit;
    }

    /** The name in the InfiniBand specification, such as {@code PortXmitData}. */
    public String specName() {
        return extendedField.name();
    }

    /** Whether a healthy link leaves this counter alone: all but the traffic counters and PortXmitWait. */
    public boolean isError() {
        return compareTo(VL15_DROPPED) <= 0;
    }

    /** Its field in PortCounters; empty for the unicast and multicast counters. */
    public Optional<Field<PortCounters>> field() {
        return Optional.ofNullable(field);
    }

    /** Its field in PortCountersExtended. */
    public Field<PortCountersExtended> extendedField() {
        return extendedField;
    }

    /** The bit that resets it in PortCounters, or 0. CounterSelect is the low 16 bits, and CounterSelect2 follows. */
    public int selectMask() {
        return field == null ? 0 : 1 << selectBit;
    }

    /** The bit that resets it in PortCountersExtended, laid out like {@link #selectMask}. */
    public int extendedSelectMask() {
        return 1 << extendedSelectBit;
    }

    /** Whether the agent that sent this ClassPortInfo keeps the counter in PortCounters. */
    public boolean isBasicOn(ClassPortInfo agent) {
        return field != null && countsOn(agent);
    }

    /** Whether the agent that sent this ClassPortInfo keeps the counter in PortCountersExtended. */
    public boolean isExtendedOn(ClassPortInfo agent) {
        boolean full = PmaCapability.EXTENDED_WIDTH.isOfferedBy(agent);
        if (!full && (field == null || !PmaCapability.EXTENDED_WIDTH_NO_IETF.isOfferedBy(agent))) {
            return false;
        }
        return countsOn(agent)
                && ((!isError() && this != XMIT_WAIT) || PmaCapability.EXTENDED_ERRORS.isOfferedBy(agent));
    }

    int index() {
        return CounterRows.column(this);
    }

    int bit() {
        return 1 << index();
    }

    private boolean countsOn(ClassPortInfo agent) {
        return switch (this) {
            case XMIT_WAIT -> PmaCapability.XMIT_WAIT.isOfferedBy(agent);
            case QP1_DROPPED -> PmaCapability.QP1_DROPPED.isOfferedBy(agent);
            default -> true;
        };
    }
}
