package io.ibmad.internal.sim.agent;

import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;

/** The changes that an end port reports to its subnet manager with trap 144. */
public final class LocalChanges {
    private static final int NO_FLAGS = 0;
    private static final int DESCRIPTION_CHANGED = 1;

    private LocalChanges() {}

    public static void setDescription(Subnet subnet, Node node, String description) {
        node.setDescription(description);
        node.endPorts().forEach(port -> report(subnet, port, DESCRIPTION_CHANGED));
    }

    /** Reports that a port's CapabilityMask has changed. */
    public static void reportCapabilities(Subnet subnet, Port port) {
        report(subnet, port, NO_FLAGS);
    }

    private static void report(Subnet subnet, Port port, int flags) {
        subnet.raise(
                port,
                Trap.LOCAL_CHANGES,
                notice -> notice.set(TrapDetails.LID, port.lid())
                        .set(
                                TrapDetails.CAPABILITY_MASK,
                                Attributes.portInfo(port, 0).capabilityMask())
                        .set(TrapDetails.OTHER_LOCAL_CHANGES, flags != NO_FLAGS)
                        .set(TrapDetails.CHANGE_FLAGS, flags));
    }
}
