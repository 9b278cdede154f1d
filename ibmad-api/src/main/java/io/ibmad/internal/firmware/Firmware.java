package io.ibmad.internal.firmware;

import io.ibmad.failure.Outcome;
import io.ibmad.internal.codec.Vendors;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.vendor.GeneralInfo;
import java.util.List;
import java.util.Map;

/** Chooses the devices to ask for their firmware, and for their registers. */
public final class Firmware {

    private Firmware() {}

    /** Whether the port's node may have Mellanox's vendor class. */
    public static boolean mayTell(Port port) {
        return port.node().vendorId() == Vendors.MELLANOX && !port.node().isAggregationNode();
    }

    /** The physical ports of the devices that told their firmware, and so can safely be asked for their registers. */
    public static List<Port> portsThatTold(Topology topology, Map<Port, Outcome<GeneralInfo>> firmware) {
        return topology.ports().stream()
                .filter(port -> firmware.get(port.endPort()) instanceof Outcome.Success)
                .toList();
    }
}
