package io.ibmad.monitor;

import io.ibmad.address.Lid;
import io.ibmad.smp.NodeInfo;
import io.ibmad.topology.PortId;
import java.util.List;

/**
 * A switch, or a port of an end node: what should answer at one LID.
 *
 * @param id the end port, which on a switch is port 0
 * @param ports those to read there
 */
record Agent(PortId id, Lid lid, List<PortId> ports) {
    boolean isDescribedBy(NodeInfo answer) {
        return answer.nodeGuid().equals(id.node()) && (answer.isSwitch() || answer.localPortNum() == id.number());
    }
}
