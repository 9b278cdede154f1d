package io.ibmad.internal.sim.manager;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.internal.sim.model.Routes;
import io.ibmad.internal.sim.model.Subnet;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Network;
import io.ibmad.link.PortState;
import io.ibmad.notice.Notice;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapDetails;
import io.ibmad.sa.record.ServiceRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The master subnet manager. It configures what it can reach by writing the model directly, and sends no SMPs. */
public final class Manager {
    private static final long REACTION_NANOS = 100_000_000;

    public final Managers managers;
    public final Subscriptions subscriptions;
    public final Groups groups;

    final List<ServiceRecord> services = new ArrayList<>();

    private final Subnet subnet;
    private final Timeline time;
    private final Lids lids;

    /** The P_Keys that it gave to ports, to give them again after a restart. */
    private final Map<Port, List<PKey>> pKeys = new HashMap<>();

    private int lmc;
    private long key = 1;
    private @Nullable Routes routes;
    private Set<Port> inService = Set.of();
    private @Nullable Map<Gid, Port> byGid;
    private Timeline.@Nullable Event nextSweep;

    public Manager(Subnet subnet, Network network) {
        this.subnet = subnet;
        time = network.scheduler.timeline();
        lids = new Lids(subnet);
        managers = new Managers(subnet, time);
        subscriptions = new Subscriptions(network);
        groups = new Groups(subnet, this);
    }

    /** Sets the LMC that it gives to adapters. */
    public void setLmc(int lmc) {
        this.lmc = lmc;
    }

    /** The SM_Key that makes a request trusted. */
    long key() {
        return key;
    }

    public void setKey(long key) {
        this.key = key;
    }

    /** Where the master runs; null while there is none. */
    public @Nullable Port master() {
        return managers.master();
    }

    /** Starts afresh on a port. Like OpenSM it inherits no subscriptions, services or members: clients register again. */
    public void start(Port port) {
        stop();
        managers.setMaster(port);
        setMembership(port, PKey.DEFAULT.partition(), PKey.DEFAULT);
        groups.restart();
        sweep();
    }

    /**
     * Ends the master, and lets a standby take over after a while. The returned action brings the former back: as master
     * if there is none, and else as a standby.
     */
    public Runnable fail(long takeoverNanos) {
        Port failed = master();
        stop();
        Timeline.Event election = time.after(
                takeoverNanos,
                () -> managers.successor().filter(_ -> master() == null).ifPresent(this::start));
        return () -> {
            time.cancel(election);
            if (failed != null && master() == null) {
                start(failed);
            } else if (failed != null) {
                managers.standBy(failed);
            }
        };
    }

    /** The fabric keeps running as it was configured. */
    private void stop() {
        managers.setMaster(null);
        subscriptions.clear();
        services.clear();
    }

    /** Gives a port this key of a partition, or with null none. */
    public void setMembership(Port port, int partition, @Nullable PKey membership) {
        restorePKeys(port);
        port.setMembership(partition, membership);
        pKeys.put(port, port.pKeys());
    }

    /** Has two ports trade LIDs, and sweeps. */
    public void swapLids(Port a, Port b) {
        lids.swap(a, b);
        sweep();
    }

    /** Shuffles all LIDs but the master's, and sweeps. */
    public void shuffleLids(RandomGenerator random) {
        List<Port> ports = subnet.endPorts().stream()
                .filter(port -> port.lid() != 0 && !port.equals(master()))
                .toList();
        for (int i = 1; i < ports.size(); i++) {
            lids.swap(ports.get(i), ports.get(random.nextInt(i)));
        }
        sweep();
    }

    public void sweepSoon() {
        if (nextSweep == null && master() != null) {
            nextSweep = time.after(REACTION_NANOS, this::sweep);
        }
    }

    /** Gives LIDs to ports without one, activates links, programs the switches and reports who came and went. */
    public void sweep() {
        if (nextSweep != null) {
            time.cancel(nextSweep);
            nextSweep = null;
        }
        Port master = master();
        if (master == null) {
            return;
        }
        Set<Port> before = inService;
        inService = master.state().isUp() ? subnet.reach(master) : Set.of();
        byGid = null;
        configure(master);

        for (Port port : before) {
            if (!inService.contains(port)) {
                subscriptions.drop(port);
                groups.drop(port);
                announce(Trap.GID_OUT_OF_SERVICE, port.gid());
            }
        }
        for (Port port : inService) {
            if (!before.contains(port)) {
                announce(Trap.GID_IN_SERVICE, port.gid());
            }
        }
        groups.program();
    }

    /** Switches that it does not reach keep the tables that they have. */
    private void configure(Port master) {
        inService.forEach(this::restorePKeys);
        lids.assign(inService, lmc);
        for (Port port : inService) {
            port.setSmLid(master.lid());
            port.node.acknowledgePortStateChange();
            for (Port each : port.served()) {
                each.enter(PortState.ACTIVE);
            }
        }
        Routes made = new Routes(subnet.switches(), Lids.owners(inService));
        for (Node node : subnet.switches()) {
            if (inService.contains(node.port(0))) {
                node.linearTable().load(made);
            }
        }
        routes = made;
        subnet.pathsChanged();
    }

    /** A port without a LID is new or has restarted. */
    private void restorePKeys(Port port) {
        if (port.assignedLid() == 0 && pKeys.containsKey(port)) {
            port.setPKeys(pKeys.get(port));
        }
    }

    /** The end port that had this LID at the last sweep. */
    public @Nullable Port owner(int lid) {
        return routes == null ? null : routes.owner(lid);
    }

    /** Whether a port that has lost its LID will get this one back at the next sweep. */
    public boolean reserves(int lid, Port port) {
        return lid != 0 && port.assignedLid() == 0 && lids.known(port) == lid;
    }

    /** The end ports that the last sweep reached, in the order in which their nodes were added. */
    Set<Port> inService() {
        return inService;
    }

    @Nullable
    Port port(Gid gid) {
        if (byGid == null) {
            byGid = inService.stream().collect(Collectors.toMap(Port::gid, port -> port, (first, _) -> first));
        }
        return byGid.get(gid);
    }

    /** Raises one of the manager's own traps. */
    void announce(Trap trap, Gid subject) {
        int classManager = 4;
        Port master = master();
        if (master != null && !subscriptions.isEmpty()) {
            report(
                    master,
                    trap.notice(classManager, new Lid(master.lid()))
                            .set(TrapDetails.GID, subject)
                            .build());
        }
    }

    /** Forwards a notice to its subscribers. */
    void report(Port issuer, Notice notice) {
        Port master = master();
        if (master != null) {
            subscriptions.report(
                    master,
                    notice.toBuilder().set(Notice.ISSUER_GID, issuer.gid()).build());
        }
    }
}
