package io.ibmad.testkit;

import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.model.LinearTable;
import io.ibmad.internal.sim.model.Port;
import java.time.Duration;

/** Faults of addresses, routes and subnet managers. */
public final class SubnetFault extends Fault {
    private SubnetFault(Damage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    /** Two ports trade LIDs, and the routes follow at once. No link goes down, so there is no trap. */
    public static SubnetFault lidsSwapped(SimulatedPort a, SimulatedPort b) {
        return new SubnetFault(
                simulation -> {
                    Runnable swap = () -> simulation.manager.swapLids(a.port.endPort(), b.port.endPort());
                    swap.run();
                    return swap;
                },
                "LIDs of %s and %s swapped",
                a,
                b);
    }

    /** All LIDs but the master's are shuffled, as by a restart that keeps no record of them. They stay so when cleared. */
    public static SubnetFault lidsReassigned() {
        return new SubnetFault(
                simulation -> {
                    simulation.manager.shuffleLids(simulation.random);
                    return () -> {};
                },
                "LIDs reassigned");
    }

    /** A port has the LID of another, which keeps the routes. */
    public static SubnetFault duplicateLid(SimulatedPort target, SimulatedPort original) {
        return wrongLid(target, original.lid());
    }

    /** A port has a LID that the subnet manager did not give it and cannot correct, such as 0 or a multicast LID. */
    public static SubnetFault wrongLid(SimulatedPort target, Lid lid) {
        Port port = target.port.endPort();
        return new SubnetFault(
                simulation -> withEffect(port.takeWrongLid(lid.value()), simulation.subnet::portHeldOrReleased),
                "%s with the wrong LID %s",
                target,
                lid);
    }

    /**
     * One entry of a switch's forwarding table is wrong, and stays so through sweeps.
     *
     * @param exitPort any port, or 255 for no route
     */
    public static SubnetFault misrouted(SimulatedNode target, Lid lid, int exitPort) {
        Numbers.checkRange("port", exitPort, 0, LinearTable.NO_ROUTE);
        if (!target.isSwitch()) {
            throw new IllegalArgumentException(target + " is no switch");
        }
        return new SubnetFault(
                simulation -> withEffect(
                        target.node.linearTable().misroute(lid.value(), exitPort), simulation.subnet::pathsChanged),
                "%s routes LID %s to port %s",
                target,
                lid,
                exitPort);
    }

    /**
     * The master dies: nobody answers for the administrator, or reacts to links. After {@code takeover}, the
     * {@linkplain SimulatedSubnetManager#addStandby standby} with the highest priority becomes master. When the fault is
     * cleared the old one returns: as master if there is none, and else as a standby.
     */
    public static SubnetFault managerFailed(Duration takeover) {
        long nanos = SimulatedClock.nanos("takeover", takeover);
        return new SubnetFault(
                simulation -> simulation.manager.fail(nanos),
                "subnet manager failed, with a takeover after %s",
                takeover);
    }

    /** A second subnet manager claims to be master. It configures nothing. */
    public static SubnetFault secondMaster(SimulatedPort target) {
        Port port = target.port.endPort();
        return new SubnetFault(
                simulation -> simulation.manager.managers.addFalseMaster(port), "second master at %s", target);
    }
}
