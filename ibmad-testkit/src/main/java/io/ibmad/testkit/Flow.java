package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Traffic;

/**
 * A steady stream of 4,096-byte packets. Once {@linkplain SimulatedFabric#start started}, it moves the counters of
 * every port that the forwarding tables lead it through, and stands still while they lead nowhere. Flows that ask more
 * of a link than it has share it in proportion, and its PortXmitWait grows.
 *
 * @param from an adapter's port
 * @param to another adapter's port
 * @param bytesPerSecond what the sender would like to send
 */
public record Flow(SimulatedPort from, SimulatedPort to, long bytesPerSecond) {
    /** Refuses a rate that is not positive, and ports of two fabrics. */
    public Flow {
        if (bytesPerSecond <= 0) {
            throw new IllegalArgumentException("a flow cannot have " + bytesPerSecond + " bytes a second");
        }
        to.in(from.simulation);
    }

    /** A flow between the first ports of two nodes. */
    public static Flow between(SimulatedNode from, SimulatedNode to, long bytesPerSecond) {
        return new Flow(from.port(1), to.port(1), bytesPerSecond);
    }

    Traffic.Stream in(Simulation simulation) {
        return new Traffic.Stream(from.in(simulation).endPort(), to.port.endPort(), bytesPerSecond);
    }
}
