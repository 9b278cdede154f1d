package io.ibmad.internal.snapshot;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.SmpHeader;
import io.ibmad.smp.MellanoxExtendedPortInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.smp.PortInfoExtended;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a request arrives in a topology.
 *
 * @param port the port that it enters by, or port 0 of a switch if that is not known; null if the topology lacks it
 */
record Destination(Address address, @Nullable Port port) {
    /** Follows the request's LID or directed route. Empty if the route goes on beyond what the topology knows. */
    static Optional<Destination> of(Topology topology, byte[] request, Lid lid) {
        int managementClass = (int) MadHeader.MANAGEMENT_CLASS.get(request, 0);
        if (managementClass == ManagementClass.ADMINISTRATION.code()) {
            return Optional.of(new Destination(Address.ADMINISTRATOR, null));
        }
        Optional<Port> at = lid.equals(Lid.PERMISSIVE) ? topology.origin() : topology.port(lid);
        int hops = managementClass == ManagementClass.SUBNET_DIRECTED.code()
                ? (int) SmpHeader.HOP_COUNT.get(request, 0)
                : 0;
        if (at.isEmpty() || hops > DirectedRoute.MAX_HOPS) {
            return hops == 0 && lid.isUnicast()
                    ? Optional.of(new Destination(new Address.AtLid(lid), null))
                    : Optional.empty();
        }
        Port port = at.get();
        for (int hop = 1; hop <= hops; hop++) {
            int exit = Byte.toUnsignedInt(request[SmpHeader.INITIAL_PATH.offset() / Byte.SIZE + hop]);
            boolean forwards = port.node().isSwitch() || (hop == 1 && exit == port.number());
            if (!forwards || exit == 0 || exit > port.node().portCount()) {
                return Optional.empty();
            }
            Port leaving = port.node().port(exit);
            if (leaving.peer().isEmpty()) {
                return hop == hops
                        ? Optional.of(new Destination(new Address.Beyond(leaving.id()), null))
                        : Optional.empty();
            }
            port = leaving.peer().get();
        }
        return Optional.of(at(port));
    }

    static Destination at(Port port) {
        return new Destination(new Address.EndPort(port.endPort().id()), port);
    }

    /** The request's question. Of the modifiers that mean the same at this destination, it has the plainest. */
    Question questionOf(int sample, byte[] request) {
        int modifier = (int) MadHeader.ATTRIBUTE_MODIFIER.get(request, 0);
        if (ManagementClass.of(request).isSubnetManagement()) {
            long attribute = MadHeader.ATTRIBUTE_ID.get(request, 0);
            int ownPort = port == null || port.node().isSwitch() ? 0 : port.number();
            if (attribute == PortInfo.TYPE.id()
                    || attribute == PortInfoExtended.TYPE.id()
                    || attribute == MellanoxExtendedPortInfo.TYPE.id()) {
                modifier = PortInfo.portOf(modifier) == 0 ? ownPort : PortInfo.portOf(modifier);
            } else if (attribute == PKeyBlock.TYPE.id() && ownPort != 0) {
                modifier = PKeyBlock.blockOf(modifier);
            }
        }
        return Question.of(sample, request, modifier);
    }
}
