package io.ibmad.oracles.transport;

import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import io.ibmad.testkit.SimulatedNode;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;

/** The test kit keeps the same rules as the real driver. */
class SimulatedTransportTest extends TransportContract {
    private final SimulatedFabric sim = SimulatedFabric.fatTree(2);

    /** Not the subnet manager's node, where the SA class already has an owner. */
    private final SimulatedNode node = sim.node(2);

    @Override
    MadTransport open() {
        return node.open();
    }

    @Override
    MadAddress self() {
        return MadAddress.generalServices(node.lid(), 0, MadAddress.DEFAULT_P_KEY);
    }

    @Override
    void removeDevice() {
        sim.set(NodeFault.adapterRemoved(node));
    }

    @Override
    void holdClock() {
        sim.clock().hold();
    }
}
