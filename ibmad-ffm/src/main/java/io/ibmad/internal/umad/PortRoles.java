package io.ibmad.internal.umad;

import io.ibmad.transport.Adapter;
import io.ibmad.transport.LocalPort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a local port is for, as its capability mask shows.
 *
 * <p>A multi-plane adapter (ConnectX-8) appears as two devices with one port GUID. The parent carries general services
 * and has subnet management disabled. Its SMI device carries only SMPs, and has a port for each plane.
 */
public final class PortRoles {
    private static final int IS_SM_DISABLED = 1 << 10;
    private static final int IS_COMMUNICATION_MANAGEMENT_SUPPORTED = 1 << 16;

    private PortRoles() {}

    static boolean takesConnections(int capabilityMask) {
        return (capabilityMask & IS_COMMUNICATION_MANAGEMENT_SUPPORTED) != 0;
    }

    /** Whether the port, or an SMI device that belongs to it, is meant to send SMPs. */
    public static boolean sendsSmps(LocalPort port, List<Adapter> adapters) {
        return !isSmDisabled(port) || otherHalf(port, adapters) != null;
    }

    /** Whether the port is the parent of a multi-plane adapter's SMI ports. */
    public static boolean hasPlanes(LocalPort port, List<Adapter> adapters) {
        return isSmDisabled(port) && otherHalf(port, adapters) != null;
    }

    static boolean isSmDisabled(LocalPort port) {
        return (port.capabilityMask() & IS_SM_DISABLED) != 0;
    }

    /** Whether the port could belong to a multi-plane adapter. If not, opening it need not read the other adapters. */
    static boolean mayHaveOtherHalf(LocalPort port) {
        return isSmDisabled(port) || !takesConnections(port.capabilityMask());
    }

    /** The parent of a plane, or a parent's first plane. One with a link is preferred. */
    static @Nullable LocalPort otherHalf(LocalPort port, List<Adapter> adapters) {
        LocalPort found = null;
        for (Adapter adapter : adapters) {
            for (LocalPort other : adapter.ports()) {
                if (areHalves(port, other)
                        && (found == null
                                || (other.state().isUp() && !found.state().isUp()))) {
                    found = other;
                }
            }
        }
        return found;
    }

    private static boolean areHalves(LocalPort one, LocalPort other) {
        return one.guid().value() != 0
                && one.guid().value() == other.guid().value()
                && !one.adapter().equals(other.adapter())
                && isSmDisabled(one) != isSmDisabled(other);
    }
}
