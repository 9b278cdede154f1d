package io.ibmad.testkit;

import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Node;
import java.time.Duration;
import java.util.function.Function;

/** Faults of one node. */
public final class NodeFault extends Fault {
    private final Function<Simulation, Runnable> damage;

    private NodeFault(Function<Simulation, Runnable> damage, String name, Object... arguments) {
        super(name, arguments);
        this.damage = damage;
    }

    /** Its agents answer nothing. Its links stay up, and a switch goes on forwarding. */
    public static NodeFault silent(SimulatedNode target) {
        Node node = target.node;
        return new NodeFault(
                _ -> {
                    node.silences++;
                    return () -> node.silences--;
                },
                "node silent",
                target);
    }

    /** Its agents take this much longer over each MAD. */
    public static NodeFault slow(SimulatedNode target, Duration extra) {
        long nanos = SimulatedClock.nanos("delay", extra);
        return new NodeFault(
                _ -> {
                    target.node.latencyNanos += nanos;
                    return () -> target.node.latencyNanos -= nanos;
                },
                "node slow",
                target,
                extra);
    }

    @Override
    Runnable plant(Simulation simulation) {
        return damage.apply(simulation);
    }
}
