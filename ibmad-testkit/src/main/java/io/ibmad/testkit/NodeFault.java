package io.ibmad.testkit;

import io.ibmad.address.Guid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.wire.SimulatedTransport;
import io.ibmad.mad.ManagementClass;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.List;

/** Faults of one node. */
public final class NodeFault extends Fault {
    private NodeFault(Damage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    private NodeFault(RecurringDamage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    /** Its agents answer nothing. Its links stay up, and a switch goes on forwarding. */
    public static NodeFault silent(SimulatedNode target) {
        return new NodeFault((_, planting) -> target.node.silence(planting::strike), "%s silent", target);
    }

    /** Its agents take this much longer over each MAD. */
    public static NodeFault slow(SimulatedNode target, Duration extra) {
        long nanos = SimulatedClock.nanos("delay", extra);
        return new NodeFault(
                (_, planting) -> target.node.slowBy(nanos, planting::strike), "%s slower by %s", target, extra);
    }

    /** It has no power, so its links are down. When the fault is cleared it starts as after a {@linkplain SimulatedNode#reboot reboot}. */
    public static NodeFault switchedOff(SimulatedNode target) {
        return new NodeFault(simulation -> simulation.subnet.switchOff(target.node), "%s switched off", target);
    }

    /** It is taken out of its host. Ports open on it fail for good; once it is back, they can be opened anew. */
    public static NodeFault adapterRemoved(SimulatedNode target) {
        return new NodeFault(
                simulation -> {
                    Runnable putBack = target.node.remove();
                    target.node.endPorts().forEach(port -> SimulatedTransport.removeAll(simulation.network, port));
                    Runnable switchOn = simulation.subnet.switchOff(target.node);
                    return () -> {
                        putBack.run();
                        switchOn.run();
                    };
                },
                "%s removed from its host",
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
                (_, planting) -> {
                    List<Runnable> repairs = target.node.endPorts().stream()
                            .map(port -> port.mKey.impose(key, level, planting::strike))
                            .toList();
                    return () -> repairs.forEach(Runnable::run);
                },
                "%1$s protected by an M_Key, at level %3$s",
                target,
                key,
                level);
    }

    /** Its performance agent ignores every request without this PM_Key. */
    public static NodeFault pmKeyProtected(SimulatedNode target, long key) {
        return protectedBy("PM_Key", ManagementClass.PERFORMANCE, target, key);
    }

    /** It ignores every request of NVIDIA's vendor class, 0x0a, without this VS_Key. */
    public static NodeFault vsKeyProtected(SimulatedNode target, long key) {
        return protectedBy("VS_Key", GeneralInfo.CLASS, target, key);
    }

    /** Its congestion control agent ignores every request without this CC_Key. */
    public static NodeFault ccKeyProtected(SimulatedNode target, long key) {
        return protectedBy("CC_Key", ManagementClass.CONGESTION_CONTROL, target, key);
    }

    private static NodeFault protectedBy(String name, ManagementClass guarded, SimulatedNode target, long key) {
        return new NodeFault(
                (_, planting) -> target.node.protect(guarded, key, planting::strike),
                "%1$s protected by a %2$s",
                target,
                name,
                key);
    }

    /** It has the node and port GUIDs of another node. */
    public static NodeFault duplicateGuid(SimulatedNode target, SimulatedNode original) {
        return wrongGuid(target, original.guid());
    }

    /** It has this node GUID, and port GUIDs that follow from it. With 0, all of them are 0. */
    public static NodeFault wrongGuid(SimulatedNode target, Guid guid) {
        return new NodeFault(_ -> target.node.takeWrongGuid(guid.value()), "%s with the wrong GUID %s", target, guid);
    }
}
