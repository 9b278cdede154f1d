package io.ibmad.routing;

import io.ibmad.topology.Port;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A cycle of cables in which routes make each wait for the next one's buffers, so that under load all can stall.
 *
 * @param exits the switch ports that traffic leaves by, in order; the last leads back to the switch of the first
 */
public record CreditLoop(List<Port> exits) {
    /** Copies the ports. */
    public CreditLoop {
        exits = List.copyOf(exits);
    }

    /** Prints the ports in order. */
    @Override
    public String toString() {
        return exits.stream().map(Port::toString).collect(Collectors.joining(" -> "));
    }
}
