package io.ibmad.internal.sim;

import io.ibmad.internal.sim.agent.PerformanceAgent;
import io.ibmad.internal.sim.manager.Manager;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.time.Scheduler;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Network;
import io.ibmad.mad.ManagementClass;
import java.util.SplittableRandom;

/** The parts of one running fabric. */
public final class Simulation {
    public final Subnet subnet;
    public final Scheduler scheduler;
    public final Timeline time;
    public final Network network;
    public final Manager manager;
    public final SplittableRandom random;

    /** Switches on the nodes of a subnet, whose links then train. */
    public Simulation(Subnet subnet, boolean realTime, long seed) {
        this.subnet = subnet;
        scheduler = new Scheduler(realTime);
        time = scheduler.timeline();
        network = new Network(subnet, scheduler);
        manager = new Manager(subnet);
        random = new SplittableRandom(seed);
        network.install(ManagementClass.PERFORMANCE, new PerformanceAgent(time));
        for (Node node : subnet.nodes) {
            for (Port port : node.ports()) {
                subnet.train(port, time);
            }
        }
    }
}
