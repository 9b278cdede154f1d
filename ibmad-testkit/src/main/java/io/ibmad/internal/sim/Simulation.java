package io.ibmad.internal.sim;

import io.ibmad.internal.sim.agent.CongestionAgent;
import io.ibmad.internal.sim.agent.PerformanceAgent;
import io.ibmad.internal.sim.agent.SubnetAgent;
import io.ibmad.internal.sim.agent.TrapSender;
import io.ibmad.internal.sim.agent.VendorAgent;
import io.ibmad.internal.sim.manager.Administrator;
import io.ibmad.internal.sim.manager.Manager;
import io.ibmad.internal.sim.manager.ManagerAgent;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.model.Traffic;
import io.ibmad.internal.sim.register.ChipMemoryAgent;
import io.ibmad.internal.sim.register.RegisterAgent;
import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Network;
import io.ibmad.mad.ManagementClass;
import io.ibmad.notice.Notice;
import io.ibmad.vendor.GeneralInfo;
import java.util.List;
import java.util.SplittableRandom;

/** The parts of one running fabric, and how a change in one reaches the others. */
public final class Simulation {
    public final Subnet subnet;
    public final Scheduler scheduler;
    public final Timeline time;
    public final Network network;
    public final Manager manager;
    public final Traffic traffic;
    public final long seed;
    public final SplittableRandom random;

    /** Switches on the nodes of a subnet, whose links then train. */
    public Simulation(Subnet subnet, boolean realTime, long seed) {
        this.subnet = subnet;

        scheduler = new Scheduler(realTime);
        time = scheduler.timeline();
        network = new Network(subnet, scheduler);
        manager = new Manager(subnet, network);
        traffic = new Traffic(time);
        this.seed = seed;
        random = new SplittableRandom(seed);

        // Made on first use, so that a command which only reads counters does not load them.
        for (ManagementClass smp : List.of(ManagementClass.SUBNET, ManagementClass.SUBNET_DIRECTED)) {
            network.install(smp, () -> new SubnetAgent(subnet));
            network.install(smp, () -> new ManagerAgent(subnet, manager));
        }
        network.install(ManagementClass.ADMINISTRATION, () -> new Administrator(manager));
        network.install(GeneralInfo.CLASS, () -> new VendorAgent(time));
        network.install(ManagementClass.CONGESTION_CONTROL, () -> new CongestionAgent(time));
        network.install(GeneralInfo.CLASS, () -> new RegisterAgent(time));
        network.install(GeneralInfo.CLASS, () -> new ChipMemoryAgent());
        network.install(ManagementClass.PERFORMANCE, () -> new PerformanceAgent(time));

        subnet.switchOn(time, new Reactions(new TrapSender(network, time)));
    }

    /** The built-in manager watches the hardware directly, so that it reacts even to a change whose trap is cut off. */
    private final class Reactions implements Subnet.Observer {
        private final TrapSender traps;

        Reactions(TrapSender traps) {
            this.traps = traps;
        }

        @Override
        public void linkChanged() {
            manager.sweepSoon();
        }

        @Override
        public void portHeldOrReleased() {
            manager.sweep();
        }

        @Override
        public void pathsChanged() {
            traffic.changed();
        }

        @Override
        public void raised(Port issuer, Notice notice) {
            traps.raise(issuer, notice);
        }
    }
}
