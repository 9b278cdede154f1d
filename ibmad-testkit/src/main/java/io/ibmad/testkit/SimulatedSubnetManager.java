package io.ibmad.testkit;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.manager.Groups;
import io.ibmad.internal.sim.manager.Manager;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.link.Mtu;
import io.ibmad.notice.Notice;
import io.ibmad.sa.Rate;
import io.ibmad.sa.record.McMemberRecord;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The built-in subnet manager and administrator. It sweeps 100 simulated milliseconds after a link changes: only then
 * does a new link become active, and a broken one get routed around. Its routes are shortest paths, which are free of
 * credit loops on a fat tree but not on a torus. Its SM_Key is 1, as OpenSM's is.
 *
 * <p>Subscribers get trap 128 at once from each switch on a link that changes; 64 and 65 at the sweep that finds a port
 * new or gone; 66 and 67 when a multicast group gets its first full member or loses its last; 129 when {@link
 * CableFault#bitErrors} is set at eight errors a second or more; 144 when a description changes or a further subnet
 * manager starts; and 256 and 257 when a MAD has the wrong M_Key or P_Key.
 */
public final class SimulatedSubnetManager {
    private static final int FULL_MEMBER = 0x8000;

    private final Simulation simulation;
    private final Manager manager;

    SimulatedSubnetManager(Simulation simulation) {
        this.simulation = simulation;
        manager = simulation.manager;
    }

    /** Where the master runs; empty if there is none. */
    public Optional<SimulatedPort> port() {
        return simulation.scheduler.call(
                () -> Optional.ofNullable(manager.master()).map(port -> new SimulatedPort(simulation, port)));
    }

    /** Sweeps at once. This replaces forwarding tables that were given to the builder or written by a Set. */
    public void sweep() {
        simulation.scheduler.run(manager::sweep);
    }

    /**
     * Ends the master, if there is one, and starts a new one here at once. Ports learn its LID. Subscriptions, services
     * and memberships are lost, as with OpenSM.
     */
    public void failOverTo(SimulatedPort port) {
        Port end = port.in(simulation).endPort();
        simulation.scheduler.run(() -> manager.start(end));
    }

    /** Starts a standby, which answers SMInfo and takes over after {@link SubnetFault#managerFailed}. */
    public void addStandby(SimulatedPort port, int priority) {
        Port end = port.in(simulation).endPort();
        Numbers.checkRange("priority", priority, 0, 15);
        simulation.scheduler.run(() -> manager.managers.addStandby(end, priority));
    }

    /** Changes the SM_Key. The administrator ignores requests whose key is neither this nor 0. */
    public void setKey(long key) {
        simulation.scheduler.run(() -> manager.setKey(key));
    }

    /** The number of trap subscriptions that it holds. */
    public int subscriptionCount() {
        return simulation.scheduler.call(manager.subscriptions::count);
    }

    /**
     * Makes these adapter ports, and no others, the members of a partition. Every port starts as a full member of the
     * default partition, 0x7fff, which switches and the master remain.
     */
    public void setPartition(int pKey, Collection<SimulatedPort> full, Collection<SimulatedPort> limited) {
        int partition = new PKey(pKey).partition();
        Numbers.checkRange("partition", partition, 1, FULL_MEMBER - 1);
        Map<Port, PKey> members = new HashMap<>();
        limited.forEach(port -> members.put(port.in(simulation), new PKey(partition)));
        full.forEach(port -> members.put(port.in(simulation), new PKey(partition | FULL_MEMBER)));
        simulation.scheduler.run(() -> {
            if (partition == PKey.DEFAULT.partition() && manager.master() != null) {
                members.put(manager.master(), PKey.DEFAULT);
            }
            simulation.subnet.endPorts().stream()
                    .filter(port -> !port.node.isSwitch())
                    .forEach(port -> manager.setMembership(port, partition, members.get(port)));
        });
    }

    /**
     * Creates or changes the IPoIB broadcast group of a partition. The default partition starts with one that has
     * OpenSM's values: Q_Key 0x0b1b, 2,048 bytes, 10 Gb/s and service level 0.
     *
     * @return its MGID
     */
    public Gid setIpoibGroup(int pKey, long qKey, Mtu mtu, Rate rate, int serviceLevel) {
        return setGroup(Groups.broadcast(new PKey(pKey))
                .set(McMemberRecord.Q_KEY, qKey)
                .set(McMemberRecord.MTU, mtu.code())
                .set(McMemberRecord.RATE, rate.code())
                .set(McMemberRecord.SERVICE_LEVEL, serviceLevel)
                .build());
    }

    /**
     * Creates or changes any multicast group, which then outlives its members. The manager chooses its LID.
     *
     * @return its MGID, which the manager chooses if the record has none
     */
    public Gid setGroup(McMemberRecord parameters) {
        return simulation.scheduler.call(() -> manager.groups.configure(parameters));
    }

    /**
     * Makes ports full members of a group, without the checks that a request would meet.
     *
     * @return the group's multicast LID
     */
    public Lid join(Gid mgid, Collection<SimulatedPort> ports) {
        List<Port> members =
                ports.stream().map(port -> port.in(simulation).endPort()).toList();
        return simulation.scheduler.call(() -> manager.groups.enrol(mgid, members));
    }

    /** Has this port send any notice as a trap, which the master forwards to its subscribers. */
    public void raise(SimulatedPort issuer, Notice notice) {
        Port end = issuer.in(simulation).endPort();
        simulation.scheduler.run(() -> simulation.subnet.raise(end, notice));
    }
}
