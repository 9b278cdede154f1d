package io.ibmad.testkit;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.model.Chassis;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Signal;
import io.ibmad.internal.sim.register.NodeRegisters;

/**
 * Faults that the classic counters do not show, and the access registers of devices from HDR on do. Errors count from
 * when a fault is set, so {@linkplain SimulatedFabric#advance let time pass}. MADs are not harmed.
 */
public final class PhysicalFault extends Fault {
    private static final double HIGHEST_RAW_RATE = 1e-3;
    private static final double HIGHEST_CELSIUS = 127;

    private PhysicalFault(Damage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    /**
     * More bits arrive wrong at this end, on all lanes. Error correction mends nearly all of them up to a rate of 1e-5.
     *
     * @param rawRate the added share of bits that are wrong before correction, at most 1e-3
     */
    public static PhysicalFault noise(SimulatedPort receiver, double rawRate) {
        Signal.Noise noise =
                new Signal.Noise(Signal.ALL_LANES, checkRate("a raw bit error rate", rawRate, HIGHEST_RAW_RATE), 0);
        return new PhysicalFault(
                simulation -> receiver.port.signal.add(noise, simulation.time),
                "noise at %s, at a raw rate of %s",
                receiver,
                rawRate);
    }

    /** Too little light arrives at this end, on all lanes, and more bits are wrong than can be corrected. */
    public static PhysicalFault dirtyConnector(SimulatedPort receiver) {
        Signal.Noise dirt = new Signal.Noise(Signal.ALL_LANES, 4e-5, 9);
        return new PhysicalFault(
                simulation -> receiver.port.signal.add(dirt, simulation.time), "dirty connector at %s", receiver);
    }

    /** One laser of this end gives too little light and draws too much current. The errors arrive at the other end. */
    public static PhysicalFault dyingLaser(SimulatedPort sender, int lane) {
        Numbers.checkRange("lane", lane, 0, 3);
        return new PhysicalFault(
                simulation -> {
                    Port receiver = sender.port.peer();
                    if (receiver == null) {
                        throw new IllegalArgumentException(sender + " has no cable");
                    }
                    Runnable newLaser = sender.port.node.chassis.add(new Chassis.WeakLaser(sender.number(), lane, 9));
                    Runnable quiet = receiver.signal.add(new Signal.Noise(lane, 1e-4, 0), simulation.time);
                    return () -> {
                        newLaser.run();
                        quiet.run();
                    };
                },
                "dying laser at %s, on lane %s",
                sender,
                lane);
    }

    /** The module in this port runs at this temperature. Its limit is 80 degrees. */
    public static PhysicalFault hotModule(SimulatedPort port, double celsius) {
        return of(
                port.node(),
                new Chassis.HotModule(port.number(), checkRate("a temperature", celsius, HIGHEST_CELSIUS)),
                "module in %s at %s C",
                port,
                celsius);
    }

    /** The node's chip runs at this temperature. Its limit is 105 degrees. */
    public static PhysicalFault hotChip(SimulatedNode node, double celsius) {
        return of(
                node,
                new Chassis.HotChip(checkRate("a temperature", celsius, HIGHEST_CELSIUS)),
                "chip of %s at %s C",
                node,
                celsius);
    }

    /** One of a switch's six fans, which count from 0, stands still. */
    public static PhysicalFault stoppedFan(SimulatedNode node, int fan) {
        if (!node.isSwitch()) {
            throw new IllegalArgumentException(node + " has no fans: it is not a switch");
        }
        return of(
                node,
                new Chassis.StoppedFan(Numbers.checkRange("fan", fan, 0, NodeRegisters.FANS - 1)),
                "fan %2$s of %1$s stopped",
                node,
                fan);
    }

    /** An adapter's PCIe link trains to this at best, instead of 16 lanes of generation 4 (HDR), 5 (NDR) or 6 (XDR). */
    public static PhysicalFault badPcieSlot(SimulatedNode adapter, int lanes, int generation) {
        if (adapter.isSwitch()) {
            throw new IllegalArgumentException(adapter + " has no PCIe slot: it is a switch");
        }
        Chassis.BadSlot slot = new Chassis.BadSlot(
                Numbers.checkRange("PCIe lanes", lanes, 1, 16),
                Numbers.checkRange("PCIe generation", generation, 1, 6));
        return of(adapter, slot, "PCIe slot of %s limited to x%s Gen%s", adapter, lanes, generation);
    }

    private static PhysicalFault of(SimulatedNode node, Chassis.Defect defect, String format, Object... arguments) {
        return new PhysicalFault(_ -> node.node.chassis.add(defect), format, arguments);
    }
}
