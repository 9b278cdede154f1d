package io.ibmad.testkit;

import io.ibmad.address.Guid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.wire.SimulatedTransport;
import java.time.Duration;

/** Faults of one node. */
public final class NodeFault extends Fault {
    private NodeFault(Damage damage, String name, Object... arguments) {
        super(damage, name, arguments);
    }

    /** Its agents answer nothing. Its links stay up, and a switch goes on forwarding. */
    public static NodeFault silent(SimulatedNode target) {
        return new NodeFault(
                _ -> {
                    target.node.silences++;
                    return () -> target.node.silences--;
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

    /** It has no power, so its links are down. When the fault is cleared it starts with its counters at zero. */
    public static NodeFault switchedOff(SimulatedNode target) {
        return new NodeFault(simulation -> simulation.switchOff(target.node), "node switched off", target);
    }

    /** It is taken out of its host. Ports open on it fail for good; once it is back, they can be opened anew. */
    public static NodeFault adapterRemoved(SimulatedNode target) {
        return new NodeFault(
                simulation -> {
                    target.node.removals++;
                    target.node.endPorts().forEach(port -> SimulatedTransport.removeAll(simulation.network, port));
                    Runnable switchOn = simulation.switchOff(target.node);
                    return () -> {
                        target.node.removals--;
                        switchOn.run();
                    };
                },
                "adapter removed",
                target);
    }

    /**
     * It has an M_Key. An SMP that it refuses gets no answer, and raises trap 256.
     *
     * @param level 0 guards only Sets; 1 also hides the key in PortInfo; 2 and 3 guard Gets as well
     */
    public static NodeFault mKeyProtected(SimulatedNode target, long key, int level) {
        Numbers.checkRange("protection level", level, 0, 3);
        return new NodeFault(
                _ -> {
                    protect(target.node, key, level);
                    return () -> protect(target.node, 0, 0);
                },
                "M_Key protection",
                target,
                new Secret(key),
                level);
    }

    /** It has the node and port GUIDs of another node. */
    public static NodeFault duplicateGuid(SimulatedNode target, SimulatedNode original) {
        return wrongGuid(target, original.guid());
    }

    /** It has this node GUID, and port GUIDs that follow from it. With 0, all of them are 0. */
    public static NodeFault wrongGuid(SimulatedNode target, Guid guid) {
        return new NodeFault(_ -> target.node.impersonate(guid.value()), "wrong GUID", target, guid);
    }

    private static void protect(Node node, long key, int level) {
        for (Port port : node.endPorts()) {
            port.mKey = key;
            port.mKeyProtection = level;
        }
    }

    private record Secret(long key) {
        @Override
        public String toString() {
            return "<not displayed>";
        }
    }
}
