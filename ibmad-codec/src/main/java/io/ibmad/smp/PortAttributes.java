package io.ibmad.smp;

import io.ibmad.link.LinkStatus;
import java.util.Optional;

/**
 * A port's PortInfo, with all that it takes to understand it.
 *
 * @param node the node, as seen from the port that the requests came in by
 * @param number the port's number, which is 0 only on a switch
 * @param info the port's own PortInfo
 * @param endPort the PortInfo that holds the LID, the M_Key and the capabilities: port 0's on a switch, else the same
 * @param mellanox the vendor attribute, if the device is known to have it and gave it
 * @param mellanoxUnanswered whether the device was asked for the vendor attribute, and neither gave nor refused it
 */
public record PortAttributes(
        NodeInfo node,
        int number,
        PortInfo info,
        PortInfo endPort,
        Optional<MellanoxExtendedPortInfo> mellanox,
        boolean mellanoxUnanswered) {

    /** The state, width and speed of the port's link. The speed is unknown if nothing tells QDR from FDR10. */
    public LinkStatus link() {
        LinkStatus link = info.link(endPort, mellanox.orElse(null));
        return mellanoxUnanswered && info.mayBeFdr10(endPort) ? link.withUnknownSpeed() : link;
    }

    /** Whether the port has a LID and an M_Key of its own, as an external port of a switch does not. */
    public boolean isEndPort() {
        return !node.isSwitch() || number == 0;
    }
}
