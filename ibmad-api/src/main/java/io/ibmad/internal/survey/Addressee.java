package io.ibmad.internal.survey;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.failure.NotFoundException;
import io.ibmad.smp.NodeInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.PortId;
import io.ibmad.topology.Topology;
import org.jspecify.annotations.Nullable;

/**
 * An end port, and the addresses at which a topology expects it. It keeps no topology alive.
 *
 * @param id port 0 of a switch, or a port of an end node
 * @param sharesLid whether another port of the topology has the same LID
 * @param takesSmps false if the topology was made because SMPs do not get through
 */
public record Addressee(
        PortId id,
        String name,
        @Nullable Guid portGuid,
        Lid lid,
        @Nullable DirectedRoute route,
        boolean sharesLid,
        boolean takesSmps) {

    /** The end port that answers for a port. */
    public static Addressee of(Topology topology, Port port) {
        return new Addressee(
                port.endPort().id(),
                port.node().name(),
                port.guid().orElse(null),
                port.lid(),
                port.route().orElse(null),
                port.lid().isUnicast()
                        && topology.port(port.id()).isPresent()
                        && topology.port(port.lid()).isEmpty(),
                topology.withoutSmps().isEmpty());
    }

    /** The same end port at another LID. */
    public Addressee at(Lid other) {
        return new Addressee(id, name, portGuid, other, route, false, takesSmps);
    }

    /** The refusal to use an address of this end port. */
    public NotFoundException unreachable(String problem, String remedy) {
        String node = "\"" + name + "\" (" + id.node() + ")";
        return new NotFoundException(
                "address", id.number() == 0 ? node : node + " port " + id.number(), problem, remedy);
    }

    /** The refusal to ask an end port by a LID that it does not have. */
    public NotFoundException withoutLid() {
        return unreachable("it has no LID", "Check that a subnet manager is running");
    }

    /** The refusal to write to a LID that may be another port's by now. */
    public NotFoundException unconfirmed() {
        return unreachable(
                "nothing confirms that LID " + lid + " is still its own",
                "If you are sure of that, reset the port by its LID");
    }

    /**
     * Whether a NodeInfo came from this end port. Either GUID will do, since a ports report lacks node GUIDs and an old
     * file port GUIDs. The planes of an adapter share both GUIDs, and any of them may answer at their LID.
     */
    boolean isDescribedBy(NodeInfo info) {
        boolean sameNode = info.nodeGuid().equals(id.node());
        boolean samePortGuid = info.portGuid().equals(portGuid);
        return (sameNode && samePortGuid)
                || ((sameNode || samePortGuid) && (id.number() == 0 || info.localPortNum() == id.number()));
    }

    /** The identity alone spreads them well, and a survey looks each one up many times. */
    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
