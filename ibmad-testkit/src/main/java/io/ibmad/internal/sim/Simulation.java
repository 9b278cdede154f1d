package io.ibmad.internal.sim;

import io.ibmad.internal.sim.agent.Attributes;
import io.ibmad.internal.sim.agent.PerformanceAgent;
import io.ibmad.internal.sim.agent.SubnetAgent;
import io.ibmad.internal.sim.agent.VendorAgent;
import io.ibmad.internal.sim.manager.Administrator;
import io.ibmad.internal.sim.manager.Manager;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.model.Traffic;
import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Network;
import io.ibmad.mad.ManagementClass;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;
import io.ibmad.vendor.GeneralInfo;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The parts of one running fabric, and how a change in one reaches the others. */
public final class Simulation {
    public final Subnet subnet;
    public final Scheduler scheduler;
    public final Timeline time;
    public final Network network;
    public final Manager manager;
    public final Traffic traffic;
    public final SplittableRandom random;

    /** Switches on the nodes of a subnet, whose links then train. */
    public Simulation(Subnet subnet, boolean realTime, long seed) {
        this.subnet = subnet;
        scheduler = new Scheduler(realTime);
        time = scheduler.timeline();
        network = new Network(subnet, scheduler);
        manager = new Manager(subnet, network);
        traffic = new Traffic(subnet, time);
        random = new SplittableRandom(seed);

        // Made on first use, so that a command which only reads counters does not load them.
        Attributes attributes = new Attributes(subnet, time);
        network.install(ManagementClass.SUBNET, () -> new SubnetAgent(subnet, time, attributes));
        network.install(ManagementClass.SUBNET_DIRECTED, () -> new SubnetAgent(subnet, time, attributes));
        network.install(ManagementClass.ADMINISTRATION, () -> new Administrator(subnet, manager, attributes));
        network.install(GeneralInfo.CLASS, () -> new VendorAgent(time));
        network.install(ManagementClass.PERFORMANCE, () -> new PerformanceAgent(time));

        for (Node node : subnet.nodes) {
            node.ports().forEach(port -> subnet.train(port, time));
        }
        subnet.linkListener = this::linkChanged;
        subnet.pathListener = traffic::changed;
        subnet.trapListener = manager::trap;
    }

    /** Cuts a node's power, until the returned action is run. It comes back with no counts and no settings. */
    public Runnable switchOff(Node node) {
        node.outages++;
        node.ports().forEach(port -> subnet.train(port, time));
        return () -> {
            if (--node.outages == 0) {
                node.forget(time.now());
                node.ports().forEach(port -> subnet.train(port, time));
            }
        };
    }

    private void linkChanged(Port port) {
        traffic.changed();
        manager.sweepSoon();
        Stream.of(port.node, Objects.requireNonNull(port.peer).node)
                .distinct()
                .filter(node -> node.isSwitch() && node.outages == 0)
                .forEach(node -> {
                    node.portStateChanged = true;
                    Port issuer = node.port(0);
                    subnet.raise(
                            issuer, Trap.PORT_STATE_CHANGED, notice -> notice.set(TrapDetails.SWITCH_LID, issuer.lid));
                });
    }
}
