package io.ibmad.internal.phy;

import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.register.Pcam;
import io.ibmad.topology.Port;
import java.util.Map;

/**
 * What has to be known of a node before its ports can be read. It holds for as long as the topology does.
 *
 * @param features what its port registers offer
 * @param localPorts a switch chip's own number for each InfiniBand port
 */
public record Device(Pcam features, Map<Integer, Integer> localPorts) {
    private static final String OPERATION = "read the physical state of";

    boolean offers(Pcam.Feature feature) {
        return features.offers(feature);
    }

    /** The number by which registers know a port. An adapter's is its port number, as in Linux's mlx5 driver. */
    Outcome<Integer> localPort(Port port) {
        if (!port.node().isSwitch()) {
            boolean laterPlane = !port.planes().getFirst().equals(port);
            return laterPlane
                    ? lacking(port, "it is a plane, which is read as a part of the first")
                    : new Outcome.Success<>(port.number());
        }
        Integer local = localPorts.get(port.number());
        if (local != null) {
            return new Outcome.Success<>(local);
        }
        if (localPorts.isEmpty()
                || port.peer().filter(peer -> !peer.node().isAggregationNode()).isEmpty()) {
            return lacking(port, "the switch names no connector for it");
        }
        return new Outcome.Failure<>(new MalformedMadException(
                OPERATION, port.toString(), "it has a link, and yet the switch names no connector for it"));
    }

    static <T> Outcome<T> lacking(Port port, String problem) {
        return new Outcome.Failure<>(new NotSupportedException(OPERATION, port.toString(), problem, ""));
    }
}
