package io.ibmad.testkit;

import io.ibmad.address.Lid;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.agent.SubnetAgent;
import io.ibmad.internal.sim.manager.Manager;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.smp.SmState;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Faults of addresses, routes and subnet managers. */
public final class SubnetFault extends Fault {
    private SubnetFault(Damage damage, String format, Object... arguments) {
        super(damage, format, arguments);
    }

    /** Two ports trade LIDs, and the routes follow at once. No link goes down, so there is no trap. */
    public static SubnetFault lidsSwapped(SimulatedPort a, SimulatedPort b) {
        return new SubnetFault(
                simulation -> {
                    Runnable swap = () -> {
                        swap(a.port.endPort(), b.port.endPort());
                        simulation.manager.sweep();
                    };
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
                    List<Port> ports = simulation.subnet.nodes.stream()
                            .flatMap(node -> node.endPorts().stream())
                            .filter(port -> port.lid != 0 && !port.equals(simulation.manager.master()))
                            .toList();
                    for (int i = 1; i < ports.size(); i++) {
                        swap(ports.get(i), ports.get(simulation.random.nextInt(i)));
                    }
                    simulation.manager.sweep();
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
                simulation -> {
                    port.lidFaults++;
                    Runnable restore = simulation.subnet.overrides.apply(
                            List.of(port, "LID"), port.lid, lid.value(), now -> port.lid = now);
                    simulation.manager.sweep();
                    return () -> {
                        restore.run();
                        if (--port.lidFaults == 0 && simulation.subnet.routes.owner(port.lid) != null) {
                            port.lid = 0;
                        }
                        simulation.manager.sweep();
                    };
                },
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
        Numbers.checkRange("port", exitPort, 0, Subnet.NO_ROUTE);
        if (!target.isSwitch()) {
            throw new IllegalArgumentException(target + " is no switch");
        }
        return new SubnetFault(
                simulation -> withEffect(
                        simulation.subnet.overrides.apply(
                                List.of(target.node, lid),
                                target.node.misroute(lid.value()),
                                Optional.of(exitPort),
                                entry -> target.node.misroute(lid.value(), entry)),
                        simulation.traffic::changed),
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
                simulation -> {
                    Manager manager = simulation.manager;
                    Port failed = manager.master();
                    manager.stop();
                    Timeline.Event election = simulation.time.after(nanos, () -> elect(simulation));
                    return () -> {
                        simulation.time.cancel(election);
                        if (failed != null && manager.master() == null) {
                            manager.start(failed);
                        } else if (failed != null && failed.smState == null) {
                            failed.smState = SmState.STANDBY;
                        }
                    };
                },
                "subnet manager failed, with a takeover after %s",
                takeover);
    }

    /** A second subnet manager claims to be master. It configures nothing. */
    public static SubnetFault secondMaster(SimulatedPort target) {
        Port port = target.port.endPort();
        return new SubnetFault(
                simulation -> {
                    SmState before = port.smState;
                    port.smState = SmState.MASTER;
                    SubnetAgent.reportLocalChange(simulation.subnet, port, 0);
                    return () -> {
                        if (!port.equals(simulation.manager.master())) {
                            port.smState = SmState.STANDBY.equals(before) ? before : null;
                            SubnetAgent.reportLocalChange(simulation.subnet, port, 0);
                        }
                    };
                },
                "second master at %s",
                target);
    }

    private static void elect(Simulation simulation) {
        simulation.subnet.nodes.stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> simulation.manager.master() == null
                        && SmState.STANDBY.equals(port.smState)
                        && port.state.isUp())
                .max(Comparator.comparingInt(port -> port.smPriority))
                .ifPresent(simulation.manager::start);
    }

    private static void swap(Port a, Port b) {
        if (a.lidFaults == 0 && b.lidFaults == 0) {
            int lid = a.lid;
            int lmc = a.lmc;
            a.lid = b.lid;
            a.lmc = b.lmc;
            b.lid = lid;
            b.lmc = lmc;
        }
    }
}
