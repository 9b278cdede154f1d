package io.ibmad.pma;

import io.ibmad.attribute.Field;
import io.ibmad.mad.ClassPortInfo;

/** What a performance management agent may offer beyond the minimum, as its {@link ClassPortInfo} announces. */
public enum PmaCapability {
    /** {@link PmaAttribute#ALL_PORTS} selects every port at once. */
    ALL_PORT_SELECT(1, 8),
    /** PortCountersExtended, with all eight traffic counters. */
    EXTENDED_WIDTH(1, 9),
    /** PortCountersExtended, without the unicast and multicast packet counters. */
    EXTENDED_WIDTH_NO_IETF(1, 10),
    /** PortXmitWait counts. */
    XMIT_WAIT(1, 12),
    /** PortExtendedSpeedsCounters has a layout for RS-FEC. */
    RS_FEC_COUNTERS(1, 14),
    /** QP1Dropped counts. */
    QP1_DROPPED(1, 15),
    /** PortCountersExtended has 64-bit error counters. */
    EXTENDED_ERRORS(2, 1);

    private final int mask;
    private final long bit;

    PmaCapability(int mask, int bit) {
        this.mask = mask;
        this.bit = 1L << bit;
    }

    /** The field that holds the capability: one of the two masks. */
    public Field<ClassPortInfo> mask() {
        return mask == 1 ? ClassPortInfo.CAPABILITY_MASK : ClassPortInfo.CAPABILITY_MASK_2;
    }

    /** The capability's bit within its {@link #mask()}. */
    public long bit() {
        return bit;
    }

    /** Whether the agent that sent this ClassPortInfo has the capability. */
    public boolean isOfferedBy(ClassPortInfo agent) {
        return (agent.get(mask()) & bit) != 0;
    }
}
