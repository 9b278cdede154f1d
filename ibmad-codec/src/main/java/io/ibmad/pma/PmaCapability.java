package io.ibmad.pma;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.mad.ClassPortInfo;
import java.util.Collection;

/** What a performance management agent may offer beyond the minimum, as its {@link ClassPortInfo} announces. */
public enum PmaCapability {
    /** {@link PmaAttribute#ALL_PORTS} selects every port at once. */
    ALL_PORT_SELECT(1 << 8, 0),
    /** PortCountersExtended, with all eight traffic counters. */
    EXTENDED_WIDTH(1 << 9, 0),
    /** PortCountersExtended, without the unicast and multicast packet counters. */
    EXTENDED_WIDTH_NO_IETF(1 << 10, 0),
    /** PortXmitWait counts. */
    XMIT_WAIT(1 << 12, 0),
    /** PortExtendedSpeedsCounters has a layout for RS-FEC. */
    RS_FEC_COUNTERS(1 << 14, 0),
    /** QP1Dropped counts. */
    QP1_DROPPED(1 << 15, 0),
    /** PortCountersExtended has 64-bit error counters. */
    EXTENDED_ERRORS(0, 1 << 1);

    private final int mask;
    private final int mask2;

    PmaCapability(int mask, int mask2) {
        this.mask = mask;
        this.mask2 = mask2;
    }

    /** The ClassPortInfo of an agent with exactly these capabilities. */
    public static ClassPortInfo announce(Collection<PmaCapability> capabilities) {
        int mask = 0;
        int mask2 = 0;
        for (PmaCapability capability : capabilities) {
            mask |= capability.mask;
            mask2 |= capability.mask2;
        }
        AttributeBuilder<ClassPortInfo> info = ClassPortInfo.TYPE.builder();
        return info.set(ClassPortInfo.BASE_VERSION, 1)
                .set(ClassPortInfo.CLASS_VERSION, 1)
                .set(ClassPortInfo.CAPABILITY_MASK, mask)
                .set(ClassPortInfo.CAPABILITY_MASK_2, mask2)
                .build();
    }

    /** Whether the agent that sent this ClassPortInfo has the capability. */
    public boolean isOfferedBy(ClassPortInfo agent) {
        return (agent.capabilityMask() & mask) != 0 || (agent.capabilityMask2() & mask2) != 0;
    }
}
