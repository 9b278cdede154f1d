package io.ibmad.internal.wire;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.pma.PmaCapability;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import java.util.Collection;

/** Writes capability masks, as an agent does. */
public final class Capabilities {
    private Capabilities() {}

    /** Sets both masks of a PortInfo to these capabilities, and announces the second mask if it is in use. */
    public static AttributeBuilder<PortInfo> announce(
            AttributeBuilder<PortInfo> port, Collection<PortCapability> capabilities) {
        long first = 0;
        long second = 0;
        for (PortCapability capability : capabilities) {
            boolean inFirst = capability.mask().equals(PortInfo.CAPABILITY_MASK);
            first |= inFirst ? capability.bit() : PortCapability.CAPABILITY_MASK_2.bit();
            second |= inFirst ? 0 : capability.bit();
        }
        return port.set(PortInfo.CAPABILITY_MASK, first).set(PortInfo.CAPABILITY_MASK_2, second);
    }

    /** The ClassPortInfo of a performance management agent with exactly these capabilities. */
    public static ClassPortInfo announce(Collection<PmaCapability> capabilities) {
        AttributeBuilder<ClassPortInfo> info =
                ClassPortInfo.TYPE.builder().set(ClassPortInfo.BASE_VERSION, 1).set(ClassPortInfo.CLASS_VERSION, 1);
        for (PmaCapability capability : capabilities) {
            info.set(capability.mask(), info.build().get(capability.mask()) | capability.bit());
        }
        return info.build();
    }
}
